#pragma acc routine seq
double agreed(double);
#pragma acc routine seq // want warning "declared as a seq routine here, but defined as a vector routine"
double wide(double);
#pragma acc routine seq
double hostOnly(double);
#pragma acc routine seq bind("other")
double bound(double);

void run(double x) {
#pragma acc serial copy(x)
  x = agreed(x) + wide(x) + bound(x) + hostOnly(x); // want warning "no routine directive"
}

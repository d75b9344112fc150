double gravity = 9.8;
double declared(double x) { return x; }
#pragma omp declare target enter(declared)
double implied(double x) { return x; }
double hostOnly(double x) { return x; }

void warm(void) {
#pragma omp target // want warning "no 'requires unified_shared_memory'"
  implied(0);
}

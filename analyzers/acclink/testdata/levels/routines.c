#pragma acc routine seq
double agreed(double x) { return x; }
#pragma acc routine vector
double wide(double x) { return x; }
double hostOnly(double x) { return x; }
double bound(double x) { return x; }

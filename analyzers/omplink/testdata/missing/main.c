#pragma omp requires unified_shared_memory
double declared(double), implied(double), hostOnly(double), nowhere(double);
void warm(void);
extern double gravity;
#pragma omp declare target enter(gravity)

static double helper(double x) {
  return hostOnly(x); // want warning "'hostOnly' is used on the device"
}

int main(void) {
  double x = 1;
  warm();
#pragma omp target map(x)
  x = declared(x) + implied(x) + nowhere(x) + helper(x) + gravity; // want warning "'gravity' is used on the device"
  return 0;
}

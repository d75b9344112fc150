double shape(double);
void part(void) {
#pragma omp target
  shape(0);
}

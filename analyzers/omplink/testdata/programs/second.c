double shape(double x) { return x; }
int main(void) {
#pragma omp target
  ;
}

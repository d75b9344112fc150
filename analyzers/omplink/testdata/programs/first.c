#pragma omp requires unified_shared_memory
double shape(double);
int main(void) {
#pragma omp target
  shape(0);
}

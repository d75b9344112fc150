#include "heat.h"

double energy_openmp(const double *u, int n) {
  double sum = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    sum += u[i] * u[i];
  return sum;
}

// Heat flow along a rod, once for each programming model.
// Each version has one mistake for hpcvet to find.
#pragma once

inline double blend(double left, double middle, double right) {
  return middle + 0.25 * (left - 2 * middle + right);
}

double energy_openmp(const double *u, int n);
void step_openacc(const double *u, double *next, int n);
void step_cuda(const double *u, double *next, int n);

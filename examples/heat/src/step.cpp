#include "heat.h"

void step_openacc(const double *u, double *next, int n) {
#pragma acc parallel loop copyin(u[0:n]) copyuot(next[1:n - 2])
  for (int i = 1; i < n - 1; i++)
    next[i] = blend(u[i - 1], u[i], u[i + 1]);
}

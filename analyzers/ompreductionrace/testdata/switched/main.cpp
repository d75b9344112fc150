#include "sum.hpp"

float mean(const float *a, int n) {
  float total = 0;
  sum(a, n, total);
  return total / n;
}

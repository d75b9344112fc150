#include <images/matrix.hpp>
#include <string.h>

// Its data is a member of the base, which is out of sight.
struct Depths : images::Matrix {
  explicit Depths(int n);
  void fill(int value) { memset(data, value, rows); }
};

void project(int n) {
  int last;
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    Depths depths(i);
    depths.fill(0);
    last = i; // want warning "data race on 'last'"
  }
}

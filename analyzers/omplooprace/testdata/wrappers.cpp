#include <algorithm>
#include <memory>
#include <vector>

class Grid {
  int width;
  std::vector<float> data;

public:
  int cols() const { return width; }
  float &operator()(int r, int c) { return data[r * width + c]; }
};

void sweep(Grid &g, int rows, std::vector<std::vector<int>> &table, std::vector<int> &v) {
#pragma omp parallel for
  for (int r = 1; r < rows; r++)
    for (int c = 0; c < g.cols(); c++) g(r, c) += g(r - 1, c); // want warning "data race"
#pragma omp parallel for
  for (int r = 0; r < rows; r++)
    for (int c = 1; c < g.cols(); c++) g(r, c) += g(r, c - 1);
#pragma omp parallel for
  for (int r = 1; r < rows; r++) table[r][0] = table[r - 1][0]; // want warning "data race"
#pragma omp parallel for
  for (auto it = v.begin() + 1; it < v.end(); ++it) *it += *(it - 1); // want warning "data race"
#pragma omp parallel for
  for (int &x : v) x *= 2;
}

void owned(int n, std::unique_ptr<int[]> &cells, std::vector<int> &v) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    if (cells != nullptr) cells[i] = i;
#pragma omp parallel for
  for (int i = 1; i < n; i++) cells[i] = cells[i - 1]; // want warning "data race"
#pragma omp parallel for
  for (int i = 0; i < n; i++) std::reverse(v.data() + 8 * i, v.data() + 8 * i + 8);
}

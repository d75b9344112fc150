#include <algorithm>
#include <random>
#include <sstream>
#include <vector>

struct Solver {
  double flux;
  std::vector<double> cells;
  void compute(int i) { flux = cells[i] * 2; }
  double pure(int i) const { return cells[i] * 2; }
  void step() {
#pragma omp parallel for
    for (int i = 0; i < (int)cells.size(); i++) {
      compute(i); // want warning "data race on 'flux'"
      cells[i] = flux;
    }
#pragma omp parallel for
    for (int i = 0; i < (int)cells.size(); i++) cells[i] = pure(i);
  }
};

static void split(double x, double &half) { half = x / 2; }

void by_reference(std::vector<double> &v) {
  double half;
#pragma omp parallel for
  for (unsigned i = 0; i < v.size(); i++) {
    split(v[i], half); // want warning "'half'"
    v[i] = half;
  }
#pragma omp parallel for
  for (unsigned i = 0; i < v.size(); i++) split(v[i], v[i]);
}

template <class Body> void each(int n, Body body) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) body(i);
}

void captured(int n, double *v) {
  double t;
  each(n, [&](int i) {
    t = v[i]; // want warning "'t'"
    v[i] = t + 1;
  });
  each(n, [&](int i) {
    double own = v[i];
    v[i] = own + 1;
  });
}

void library(int n, std::vector<std::vector<int>> &rows) {
  std::vector<int> row(8);
  std::mt19937 engine(1);
  std::uniform_int_distribution<int> die(1, 6);
  std::ostringstream log;
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    std::fill(row.begin(), row.end(), i); // want warning "'row.begin..' points to"
    rows[i] = row;
    rows[i][0] = die(engine); // want warning "'engine'"
    log << i;                 // want warning "'log'"
  }
}

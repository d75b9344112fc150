#include <utility>
#include <vector>
void report();

struct Field {
  std::vector<double> values;
  double *now;
  void relax(int n);
  void advance(int n, double *next);
  void inPlace(int n, double *fresh);
};

void Field::relax(int n) {
  std::vector<double> next(n);
  for (int step = 0; step < n; step++) {
    report();
#pragma omp parallel for
    for (int i = 1; i < n; i++) next[i] = values[i - 1];
    std::swap(values, next);
  }
}

void Field::advance(int n, double *next) {
  for (int step = 0; step < n; step++) {
    report();
#pragma omp parallel for
    for (int i = 1; i < n; i++) next[i] = now[i - 1];
    std::swap(next, now);
  }
}

void Field::inPlace(int n, double *fresh) {
  now = fresh;
  report();
  double *same = now;
  report();
#pragma omp parallel for
  for (int i = 1; i < n; i++) same[i] = now[i - 1]; // want warning "data race on 'same"
}

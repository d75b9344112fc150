#include <omp.h>
#include <stdlib.h>
#include <vector>

void show(const int *);
void render(char *line);
void advance(int step);
static int *counts;

void prepare() {
  counts = (int *)malloc(omp_get_num_threads() * sizeof(int)); // want warning "returns 1"
}

void squares(int n) {
  std::vector<int> all(n);
#pragma omp for // want warning "no parallel region is active"
  for (int i = 0; i < n; i++) all[i] = i * i;
  show(all.data());
}

void page(char *text, int lines, int width) {
#pragma omp parallel // want warning "every thread runs the whole of this loop"
  for (int i = 0; i < lines; i++) render(text + i * width);
#pragma omp parallel
  for (int step = 0; step < lines; step++) advance(step);
}

void resized(int *v, int wanted) {
  omp_set_num_threads(wanted); // want warning "needs a positive number"
#pragma omp parallel
  {
    if (wanted == 0) omp_set_num_threads(4); // want warning "does not change the running team"
    v[omp_get_thread_num()] = 0;
  }
#pragma omp parallel
  {
    omp_set_num_threads(2);
    advance(0);
  }
}

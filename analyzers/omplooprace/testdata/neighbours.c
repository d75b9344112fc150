// options: -possible
void propagate(int n, int *label, const int *start, const int *neighbour) {
#pragma omp parallel for
  for (int u = 0; u < n; u++)
    for (int k = start[u]; k < start[u + 1]; k++)
      if (label[neighbour[k]] < label[u]) label[u] = label[neighbour[k]]; // want warning "unless the indices never repeat"
}

void jump(int n, int *parent) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) parent[i] = parent[parent[i]]; // want warning "unless the indices never repeat"
}

void duplicate(int n, int end, double *position, const int *source) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) position[end + i] = position[source[i]];
}

void walls(int walls, double *density, const int *first, const int *last, const int *cell) {
#pragma omp parallel for
  for (int wall = 0; wall < walls; wall++) {
    double sum = 0;
    for (int c = cell[wall]; c < cell[wall] + 3; c++)
      for (int fluid = first[c]; fluid < last[c]; fluid++) sum += density[fluid];
    density[wall] = sum;
  }
}

// The sizes have been set, so a callee that is given them need not write them.
void wrap(int place[3], int sizes[3]);
inline long cell(int x, int y, int sizes[3]) { return y + sizes[1] * (long)x; }

void move(int n, int from[3], double *out, int to[3]) {
#pragma omp parallel
  {
#pragma omp for
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++) {
        int place[3];
        wrap(place, from);
        out[i] += cell(place[0], place[1], from);
      }
  }
}

void clear(int n, double *out) {
  int sizes[3];
  sizes[0] = sizes[1] = sizes[2] = n;
  move(n, sizes, out, sizes);
}

void shifts(int n, int k, double *a, double *b) {
#pragma omp parallel for
  for (int i = 1; i < n; i++) a[i] = a[i - 1]; // want warning "reads as 'a.i - 1.', such as at i = 1 and i = 2"
#pragma omp parallel for
  for (int i = 0; i < n; i++) a[i] = a[n - 1 - i]; // want warning "data race"
#pragma omp parallel for
  for (int i = 0; i < n; i++) a[i] /= a[0]; // want warning "data race"
#pragma omp parallel for
  for (int i = 0; i < n; i++) a[i / 2] += b[i]; // want warning "different iterations update the same element"
#pragma omp parallel for
  for (int i = 0; i < n; i++) a[i % k] += b[i]; // want warning "same element"
#pragma omp parallel for
  for (int i = 0; i < n; i++) a[(i + 1) % n] = a[i]; // want warning "data race"
#pragma omp parallel for
  for (int i = n - 1; i > 0; i--) a[i] = a[i > 2 ? i - 2 : 0]; // want warning "data race"

#pragma omp parallel for
  for (int i = 1; i < n; i++) a[i] /= a[0];
#pragma omp parallel for
  for (int i = 0; i < n; i++) a[i] = a[i + n];
#pragma omp parallel for
  for (int i = 0; i < n; i++) a[i] = a[i + k];
#pragma omp parallel for
  for (int i = 0; i < n; i++) a[(i + k) % n] += b[i];
#pragma omp parallel for
  for (int i = 1; i < n; i += 2) a[i] = a[i - 1] + a[i + 1];
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    if (i % 2 == k) a[i] = a[i + 1];
#pragma omp parallel for
  for (int i = 0; i < n / 2; i++) {
    double t = a[i];
    a[i] = a[n - 1 - i];
    a[n - 1 - i] = t;
  }
#pragma omp parallel for schedule(static, 4)
  for (int i = 0; i < n; i++) a[i / 4] += b[i];
  for (int half = n / 2; half > 0; half /= 2)
#pragma omp parallel for
    for (int i = 0; i < half; i++) a[i] += a[i + half];
}

void matrices(int n, int m, double *a, double g[][64], double **rows) {
#pragma omp parallel for
  for (int i = 1; i < n; i++) {
    double *row = a + i * m, *above = row - m;
    for (int j = 0; j < m; j++) row[j] += above[j]; // want warning "'above.j.'"
  }
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) rows[i][j] = rows[j][i]; // want warning "data race"
#pragma omp parallel for collapse(2)
  for (int i = 0; i < n; i++)
    for (int j = 1; j < 64; j++) g[i][j] += g[i][j - 1]; // want warning "data race"
#pragma omp parallel for
  for (int i = 1; i < n; i++)
    for (int j = 0; j < 64; j++) g[i][j] += g[i][j - 1]; // want warning "data race"

#pragma omp parallel for
  for (int i = 0; i < n; i++)
    for (int j = 1; j < 64; j++) g[i][j] += g[i][j - 1];
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++) rows[i][j] = rows[j][i];
#pragma omp parallel for
  for (int at = 0; at < n * m; at++) a[at % m * n + at / m] = 0;
  for (int k = 0; k < n; k++)
#pragma omp parallel for
    for (int i = k + 1; i < n; i++)
      for (int j = k; j < n; j++) a[i * n + j] -= a[i * n + k] * a[k * n + j];
#pragma omp parallel for
  for (int tile = 0; tile < n; tile += m)
    for (int i = tile; i < (tile + m < n ? tile + m : n); i++) a[i]++;
  for (int diagonal = 2; diagonal < n + 63; diagonal++)
#pragma omp parallel for
    for (int i = 1; i < diagonal; i++) g[i][diagonal - i] = g[i - 1][diagonal - i] + g[i][diagonal - i - 1];
}

void pairs(int n, double *force, const double *x) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    for (int j = i + 1; j < n; j++) {
      force[i] += x[i] - x[j]; // want warning "'force.j.'"
      force[j] -= x[i] - x[j];
    }
}

void unknown(int n, double *y, const int *start, const int *index, const int *colour) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) y[index[i]] += 1;
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    for (int j = start[i]; j < start[i + 1]; j++) y[j] = i;
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    for (int j = 0; j < index[i]; j++) y[8 * i + j] = i;
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    if (colour[i] == 2) y[i] += y[i + 1];
}

static void copy(int n, double *to, const double *from) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) to[i] = from[i]; // want warning "'from.i.'"
}

void overlapping(int n, double *v) { copy(n, v + 1, v); } // want note "arguments that overlap"

void shortest_paths(int n, int *d) {
  for (int k = 0; k < n; k++)
#pragma omp parallel for
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++)
        if (d[i * n + k] + d[k * n + j] < d[i * n + j]) d[i * n + j] = d[i * n + k] + d[k * n + j];
}

struct pair { float x, y; };

void other_type(int n, float *v) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) v[2 * i] = ((struct pair *)v)[i].y;
}

void buffers(int n, int steps, double *now, double *next) {
  for (int t = 0; t < steps; t++) {
#pragma omp parallel for
    for (int i = 1; i < n - 1; i++) next[i] = now[i - 1] + now[i + 1];
    double *old = now;
    now = next;
    next = old;
  }
  for (int t = 0; t < steps; t++) {
#pragma omp parallel for
    for (int i = 1; i < n - 1; i++) next[i] = now[i - 1] + now[i + 1]; // want warning "'now.i - 1.'"
    now = next;
  }
}

void planes(int count, int pitch, int height, int width, int edge, float *images) {
#pragma omp parallel for collapse(2)
  for (int b = 0; b < count; b++)
    for (int y = 0; y < height; y++)
      for (int x = 0; x < width; x++)
        if (y < edge) images[b * pitch + y * width + x] = images[b * pitch + edge * width + x];
}

#include <cstdlib>
#include <vector>

void bytesForCount(int n) {
  float *v = new float[n];
#pragma omp target map(from : v[0 : n * sizeof(float)]) // want warning "has only n elements"
  for (int i = 0; i < n; i++) v[i] = 0;
#pragma omp target map(from : v[1 : n - 1])
  for (int i = 1; i < n; i++) v[i] = 0;
}

void tooShort(int n, int m, const float *in, float *out) {
#pragma omp target map(to : in[0 : n]) map(from : out[0 : n])
  for (int i = 0; i < n; i++) out[i] = in[i + 1]; // want warning "reaches element n on the device"
#pragma omp target map(to : in[0 : n]) map(from : out[0 : n])
  for (int i = 0; i < n; i++)
    if (i + 1 < n) out[i] = in[i + 1];
#pragma omp target map(from : out[0 : n])
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) out[i * n + j] = 0; // want warning "only 'out\\[0 : n\\]' is there"
#pragma omp target map(from : out[0 : m])
  for (int i = 0; i < n; i++) out[i] = 0;
}

void rows(int n, int m, float *out) {
#pragma omp target data map(from : out[0 : 10 * n])
  for (int row = 0; row < 10; row++) {
#pragma omp target
    for (int j = 0; j < n; j++) out[row * n + j] = 0;
  }
#pragma omp target map(from : out[0 : n])
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) out[i * m + j] = 0; // want warning "reaches element"
}

struct Field { int n; float *values; };

void shallow(Field f, Field g) {
#pragma omp target map(f, g, g.values[0 : g.n])
  for (int i = 0; i < f.n; i++) g.values[i] = f.values[i]; // want warning "follows a pointer in 'f'"
}

void container(int n) {
  std::vector<float> v(n), w(n);
  float *data = w.data();
#pragma omp target map(v) map(data[0 : n])
  for (int i = 0; i < n; i++) data[i] = v[i]; // want warning "follows a pointer in 'v'"
}

// A wave on a string, with a race and a stale copy. README.md shows the report on it.
#include <cstdio>
#include <vector>

static float mean(const float *u, int i) { return (u[i - 1] + u[i + 1]) / 2; }

void smooth(float *u, int n) {
#pragma omp parallel for
  for (int i = 1; i < n - 1; i++)
    u[i] = mean(u, i);
}

float energy(const float *v, int n) {
  float sum = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    sum += v[i] * v[i];
  return sum;
}

int main() {
  const int n = 4096;
  std::vector<float> height(n), speed(n), mass(n, 1);
  float *u = height.data(), *v = speed.data(), *m = mass.data();
  u[n / 2] = 1;
  smooth(u, n);
#pragma omp target data map(to: u[0:n], m[0:n]) map(tofrom: v[0:n])
  for (int step = 0; step < 1000; step++) {
#pragma omp target update to(m[0:n])
#pragma omp target teams distribute parallel for
    for (int i = 1; i < n - 1; i++)
      v[i] += (u[i - 1] - 2 * u[i] + u[i + 1]) / m[i];
#pragma omp target teams distribute parallel for
    for (int i = 1; i < n - 1; i++)
      u[i] += 0.1f * v[i];
    std::printf("%d %f\n", step, u[n / 2]);
  }
  std::printf("%f\n", energy(v, n));
}

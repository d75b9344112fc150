// options: -strict
namespace model { double rate; }

void step(int n, int chunk, double *v) {
  const int width = 4;
  double sum = 0;
#pragma omp parallel for reduction(+ : sum) schedule(static, chunk) /* want warning "'n', 'v', 'rate' and 'chunk'" */
  for (int i = 0; i < n; i++) sum += v[i] * model::rate * width;
#pragma omp parallel default(shared)
  {
    int mine = 1;
#pragma omp task /* want warning "'v' and 'mine'" */
    v[mine] = 0;
  }
#pragma omp parallel shared(v)
  v[0] = 0;
}

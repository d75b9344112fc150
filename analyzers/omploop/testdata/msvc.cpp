// options: -compiler=msvc
void old(unsigned n, int (&v)[8]) {
#pragma omp parallel for
  for (unsigned i = 0; i < n; i++) v[i] = 0; // want error "must be a signed integer"
#pragma omp parallel for
  for (int i = 0; i != 8; i++) v[i] = 0; // want error "needs OpenMP 5.0"
#pragma omp parallel for
  for (int &x : v) x = 0; // want error "needs OpenMP 5.0"
#pragma omp parallel for
  for (long i = 0; i < 8; i++) v[i] = 0;
}

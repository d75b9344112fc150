// flags: -fopenmp-version=45
// options: -compiler=clang
struct List { int n, used; double *data; };

void old(struct List list, double *p) {
#pragma omp target map(list.n, list.used)
  list.n++;
#pragma omp target map(list, list.n) // want error "one is a part of the other"
  ;
#pragma omp target map(list.n)
  list.used++; // want error "cannot be mapped whole"
#pragma omp target data map(list.n, p)
  {
#pragma omp target map(list.n)
    ;
#pragma omp target map(list.used) // want error "only another part"
    ;
#pragma omp target map(p[0 : 4]) // want error "reached through the other"
    ;
  }
  double a[8];
#pragma omp target data map(a[0 : 4])
#pragma omp target
  a[0] = 0; // want error "maps all of 'a'"
}

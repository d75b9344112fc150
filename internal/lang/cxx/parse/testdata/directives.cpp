struct S { int a; private: int b; };
template <class T> void pattern(T t) {
#pragma omp parallel num_threads(t.missing) // fault
  ;
#pragma omp parallel if(T) // fault
  ;
}

void use(S s, int *p, int n) {
  pattern(s);
#pragma omp parallel if(nowhere) // fault
  ;
#pragma omp parallel num_threads(FROM_THE_BUILD)
  ;
#pragma omp parallel if(s + 1) // fault
  ;
#pragma omp parallel if(s.b) // fault
  ;
#pragma omp parallel if(*n) // fault
  ;
#pragma omp parallel if(n +) // fault
  ;
#pragma omp target update to(p[0:n], p[:n], p[n::2], ([n][2])p)
  [[omp::directive(parallel for private(n))]] for (int i = 0; i < 4; i++)
    p[i]; // is int
  int later;
}

int work(void);

#pragma omp barrier // want error "only stand inside a function"
#pragma omp end declare target // want error "no directive before it"

void places(int n) {
#pragma omp requires unified_address // want error "file or namespace scope"
  if (n)
#pragma omp taskwait // want error "is not a statement"
    ;
  if (n) {
#pragma omp taskwait
  }
#pragma omp parallel
  int late = 0; // want error "in C a declaration is none"
#pragma omp sections
  work(); // want error "block in braces"
#pragma omp sections
  {
    work();
#pragma omp section
    work();
    work();
  }
#pragma omp section // want error "directly in a 'sections' construct"
  work();
#pragma omp dispatch
  n = work();
#pragma omp dispatch
  n++; // want error "followed by a call"
#pragma omp single
} // want error "none follows it"

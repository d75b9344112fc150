// flags: -UWITH_OMP

#ifndef HAVE_OMP
#define HAVE_OMP 0
#endif

void stop(int n, const int *interrupted) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
#ifndef OPENMP
    if (*interrupted) return;
#endif
#if !defined(MYLIB_USE_OPENMP) || !ENABLE_OMP
    if (*interrupted) return;
#endif
#ifdef USE_OMP
    if (*interrupted) return; // want warning "return"
#endif
#if defined(WITH_OMP) || HAVE_OMP || defined(NO_OPENMP) || defined(DONT_USE_OMP) || defined(STOMP)
    if (*interrupted) return;
#endif
  }
}

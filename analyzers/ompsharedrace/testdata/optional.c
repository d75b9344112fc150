// Without flags, an optional part of the program is read too.
#ifdef WITH_CHEMISTRY
void react(double *amount, int cells) {
  double rate;
#pragma omp parallel for
  for (int i = 0; i < cells; i++) {
    rate = amount[i] * amount[i]; // want warning "'rate': every thread uses it as scratch space"
    amount[i] -= rate;
  }
}
#endif

#if DIMENSIONS == 3
void diffuse(double *amount, int cells) {
  double flux;
#pragma omp parallel for
  for (int i = 0; i < cells; i++) {
    flux = amount[i] * amount[i]; // want warning "'flux': every thread uses it as scratch space"
    amount[i] -= flux;
  }
}
#endif

#include <stdlib.h>

static int complaints, calls;
static void complain(void) { complaints++; }
static void checked(int n) {
  if (n < 0) {
    complain();
    abort();
  }
}
static void counted(int n) {
  if (n > 9) calls++;
}

void run(const int *sizes, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    checked(sizes[i]);
    counted(sizes[i]); // want warning "'calls'"
  }
}

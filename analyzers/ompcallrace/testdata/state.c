#include <stdlib.h>

int calls;
static _Thread_local int own;
static double table[64];
static int seed;
#pragma omp threadprivate(seed)

static void count(void) { calls++; }
static void deeper(void) { count(); } // want note "'deeper' calls 'count' here"

static double smooth(double x) {
  static double window[2];
  window[0] = x;
  window[1] = x / 2;
  return window[0] + window[1];
}

static int safe(int i) {
  own++;
  seed = seed * 5 + 1;
  table[i] = i;
#pragma omp critical
  calls++;
  return seed;
}

void all(double *v) {
#pragma omp parallel for
  for (int i = 0; i < 64; i++) {
    deeper();            // want warning "'calls': it has static storage, and every thread writes it through 'count'"
    v[i] = smooth(v[i]); // want warning "'window.0.'"
    v[i] += drand48();   // want warning "hidden state of 'drand48'"
  }
#pragma omp parallel for
  for (int i = 0; i < 64; i++) {
    unsigned mine = i;
    v[i] = safe(i) + rand_r(&mine);
  }
#pragma omp parallel
#pragma omp single
  deeper();
}

#include <omp.h>

void exchange(void);

void nowait(int n, double *a, double *b) {
#pragma omp parallel
  {
#pragma omp for nowait // want note "nowait removes the barrier at the end"
    for (int i = 0; i < n; i++) a[i] = i; // want warning "no barrier in between"
#pragma omp for
    for (int i = 1; i < n; i++) b[i] = a[i - 1];
  }
#pragma omp parallel
  {
#pragma omp for nowait schedule(dynamic) // want note "only schedule.static. on both loops"
    for (int i = 0; i < n; i++) a[i] = i; // want warning "no barrier"
#pragma omp for
    for (int i = 0; i < n; i++) b[i] = a[i];
  }
#pragma omp parallel
  {
#pragma omp for nowait schedule(static)
    for (int i = 0; i < n; i++) a[i] = i;
#pragma omp for nowait schedule(static)
    for (int i = 1; i <= n; i++) b[i] = a[i - 1];
  }
#pragma omp parallel
  {
#pragma omp for nowait
    for (int i = 0; i < n; i++) a[i] = i;
    exchange();
#pragma omp for
    for (int i = 1; i < n; i++) b[i] = a[i - 1];
  }
}

double one_thread(int n, double *a) {
  double scale, sum = 0;
#pragma omp parallel
  {
#pragma omp masked // want note "do not wait for this 'masked'"
    scale = a[n]; // want warning "'scale'"
#pragma omp for
    for (int i = 0; i < n; i++) a[i] *= scale;
  }
#pragma omp parallel
  {
#pragma omp single
    scale = a[n];
#pragma omp for reduction(+ : sum) nowait // want warning "'sum'"
    for (int i = 0; i < n; i++) sum += a[i] * scale;
#pragma omp single
    a[n + 1] = sum;
  }
#pragma omp parallel
  {
#pragma omp masked
    scale = 1;
#pragma omp masked
    scale++;
  }
  return sum;
}

void round_the_loop(int n, int steps, double *a, double *b) {
#pragma omp parallel
  for (int t = 0; t < steps; t++) {
#pragma omp for
    for (int i = 1; i < n - 1; i++) b[i] = a[i - 1] + a[i + 1];
#pragma omp for nowait schedule(static)
    for (int i = 1; i < n - 1; i++) a[i] = i; // want warning "'a.i.'"
  }
#pragma omp parallel
  for (int t = 0; t < steps; t++) {
#pragma omp for
    for (int i = 1; i < n - 1; i++) a[(t + 1) % 2 * n + i] = a[t % 2 * n + i - 1];
  }
  int done = 0;
#pragma omp parallel
  while (1) {
#pragma omp single
    done = a[0] > 1; // want warning "'done'"
    if (done) break;
  }
#pragma omp parallel
  while (1) {
#pragma omp single
    done = a[0] > 1;
    if (done) break;
#pragma omp barrier
  }
}

void neighbours(double *slot, double *out) {
#pragma omp parallel
  {
    int me = omp_get_thread_num();
    slot[me] = me; // want warning "'slot.me.'"
    out[me] = slot[(me + 1) % omp_get_num_threads()];
  }
#pragma omp parallel
  {
    int me = omp_get_thread_num();
    slot[me] = me;
#pragma omp barrier
    out[me] = slot[(me + 1) % omp_get_num_threads()];
  }
}

void blocks(int n, double *v) {
#pragma omp parallel
  {
    int me = omp_get_thread_num(), all = omp_get_num_threads();
    int from = me * n / all, to = (me + 1) * n / all;
    for (int i = from; i < to; i++) v[i] = i;
    for (int i = from; i < to; i++) v[i]++;
#pragma omp barrier
    for (int i = me; i < n; i += all) v[i]--;
  }
}

void teams(int n, double *a, double *b) {
#pragma omp target teams map(a[0 : n], b[0 : n])
  {
#pragma omp distribute
    for (int i = 0; i < n; i++) a[i] = i; // want warning "one team writes it"
#pragma omp distribute
    for (int i = 1; i < n; i++) b[i] = a[i - 1];
  }
}

int polling(void) {
  int data = 0, ready = 0;
#pragma omp parallel num_threads(2)
  if (omp_get_thread_num() == 0) {
    data = 7;
#pragma omp atomic write release
    ready = 1;
  } else {
    int seen = 0;
    while (!seen) {
#pragma omp atomic read acquire
      seen = ready;
    }
    data++;
  }
  return data;
}

void swapped(int n, double *a, double *b) {
#pragma omp parallel firstprivate(a, b)
  for (int t = 0; t < 10; t++) {
#pragma omp for nowait
    for (int i = 1; i < n - 1; i++) b[i] = a[i - 1] + a[i + 1]; // want warning "'b.i.'"
    double *old = a;
    a = b;
    b = old;
  }
}

void one_element(int n, int *a, int *out) {
#pragma omp parallel
  {
#pragma omp for nowait
    for (int i = 0; i < n; i++) a[i] *= 5; // want warning "'a.i.'"
#pragma omp single
    *out = a[9];
  }
}

void trees(int *s, int *prefix) {
#pragma omp parallel num_threads(64)
  {
    int me = omp_get_thread_num();
    for (int half = 32; half > 0; half >>= 1) {
      if (me < half) s[me] += s[me + half];
#pragma omp barrier
    }
    for (int d = 1; d < 64; d *= 2) {
      if (me >= d) prefix[me] += prefix[me - d]; // want warning "'prefix.me.'"
#pragma omp barrier
    }
  }
}

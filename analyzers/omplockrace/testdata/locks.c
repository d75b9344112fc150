#include <omp.h>

void enter(void), leave(void);

void mixed(int n, const int *v, int *out) {
  int a = 0, b = 0, c = 0, next = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
#pragma omp atomic
    a += v[i];
    if (v[i] > 9) a--; // want warning "this write has no protection, although another thread updates it atomically"
#pragma omp critical(one)
    b++; // want warning "in the critical section 'one', which does not keep out a thread that updates it in the critical section 'two'"
#pragma omp critical(two)
    b--;
#pragma omp critical
    c++; // want warning "another thread reads it without protection"
    out[i] = c;
  }
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    int slot;
#pragma omp atomic capture
    slot = next++;
    out[slot] = i;
  }
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    int slot;
#pragma omp critical
    slot = next++;
    out[slot] = i;
    enter();
    a++;
    leave();
  }
}

void locks(int n, int *bins, omp_lock_t *each) {
  omp_lock_t first, second;
  int x = 0, y = 0, z = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    omp_lock_t mine;
    omp_init_lock(&mine);
    omp_set_lock(&mine);
    x++; // want warning "each thread has a lock of its own"
    omp_unset_lock(&mine);

    omp_set_lock(&first);
    y++; // want warning "under the lock 'first'.*under the lock 'second'"
    z++;
    omp_unset_lock(&first);
    omp_set_lock(&second);
    y++;
    omp_unset_lock(&second);

    while (!omp_test_lock(&first)) {}
    z++;
    omp_unset_lock(&first);

    omp_set_lock(&each[i % 8]);
    bins[i % 8]++;
    omp_unset_lock(&each[i % 8]);
  }
}

int teams(int n) {
  int count = 0;
#pragma omp target teams distribute parallel for map(count)
  for (int i = 0; i < n; i++) {
#pragma omp critical
    count++; // want warning "only keeps out the threads of the same team"
  }
#pragma omp target teams distribute parallel for map(count) num_teams(1)
  for (int i = 0; i < n; i++) {
#pragma omp critical
    count++;
  }
  return count;
}

double queue(int n, double *v) {
  int next = 0, first = 0;
#pragma omp parallel
  for (;;) {
    int i;
#pragma omp atomic capture
    i = next++;
    if (i >= n) break;
    if (i == 0) first++;
    v[i] *= 2;
  }
  return first;
}

double checked(int n, const double *v) {
  double once = 0, twice = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    if (v[i] > once) {
#pragma omp critical
      once = v[i]; // want warning "'once'.*reads it without protection"
    }
    if (v[i] > twice) {
#pragma omp critical
      if (v[i] > twice) twice = v[i];
    }
  }
  return once + twice;
}

void producer_and_consumer(int capacity) {
  int size = 0, left = 1000;
#pragma omp parallel sections firstprivate(left)
  {
#pragma omp section
    while (left) {
#pragma omp critical(put)
      if (size < capacity) size++, left--; // want warning "'size'.*'put'.*'take'"
    }
#pragma omp section
    while (left) {
#pragma omp critical(take)
      if (size > 0) size--, left--;
    }
  }
}

#include <atomic>
#include <mutex>
#include <omp.h>

long guarded(int n, long *out) {
  std::mutex m;
  std::atomic<long> tickets{0};
  long sum = 0, late = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    tickets++;
    {
      std::lock_guard<std::mutex> hold(m);
      sum += i;
      late += i; // want warning "under the lock 'm', but another thread reads it without protection"
    }
    out[i] = late;
  }
  return sum;
}

class Hold {
  omp_lock_t *lock;

public:
  explicit Hold(omp_lock_t &l) : lock(&l) { omp_set_lock(lock); }
  ~Hold() { omp_unset_lock(lock); }
};

class Spin {
  std::atomic_flag taken;

public:
  void lock() { while (taken.test_and_set()) {} }
  void unlock() { taken.clear(); }
};

long wrapped(int n, omp_lock_t &l, Spin &spin) {
  long a = 0, b = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    Hold hold(l);
    a += i;
  }
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    spin.lock();
    b += i;
    spin.unlock();
  }
  return a + b;
}

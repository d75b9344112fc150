#include <atomic>
#include <mutex>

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

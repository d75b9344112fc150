#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <vector>

// A range of device_ptr fetches its elements itself.
int lastSum(int n) {
  thrust::device_vector<int> sums(n);
  cudaDeviceSynchronize();
  thrust::host_vector<int> last(sums.data() + n - 1, sums.data() + n);
  return last[0];
}

int firstSum(int n) {
  thrust::device_vector<int> sums(n);
  cudaDeviceSynchronize();
  int *raw = sums.data().get();
  std::vector<int> all(raw, raw + n); // want warning "the host reads"
  return all[0];
}

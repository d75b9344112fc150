#include <vector>
__global__ void use(float *v) { v[threadIdx.x] = 0; }
void run(int channels) {
  std::vector<float *> planes(channels);
  for (auto &plane : planes) cudaMalloc(&plane, 256);
  use<<<1, 64>>>(planes[0]);
}

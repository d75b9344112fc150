// The peak of each block's heights, with a missing barrier and a missing copy.
#include <cstdio>
#include <cstdlib>

__global__ void peaks(const float *height, float *peak) {
  __shared__ float tile[256];
  int t = threadIdx.x;
  tile[t] = height[blockIdx.x * 256 + t];
  __syncthreads();
  for (int half = 128; half > 0; half /= 2)
    if (t < half) tile[t] = fmaxf(tile[t], tile[t + half]);
  if (t == 0) peak[blockIdx.x] = tile[0];
}

int main() {
  const int n = 4096, blocks = n / 256;
  float *height = (float *)malloc(n * sizeof(float)), *peak = (float *)calloc(blocks, sizeof(float));
  for (int i = 0; i < n; i++) height[i] = i % 97;
  float *d_height, *d_peak;
  cudaMalloc(&d_height, n * sizeof(float));
  cudaMalloc(&d_peak, blocks * sizeof(float));
  cudaMemcpy(d_peak, peak, blocks * sizeof(float), cudaMemcpyHostToDevice);
  for (int step = 0; step < 10; step++) {
    cudaMemcpy(d_height, height, n * sizeof(float), cudaMemcpyHostToDevice);
    peaks<<<blocks, 256>>>(d_height, d_peak);
  }
  cudaDeviceSynchronize();
  printf("%f\n", peak[0]);
  cudaFree(d_height);
  cudaFree(d_peak);
  free(height);
  free(peak);
}

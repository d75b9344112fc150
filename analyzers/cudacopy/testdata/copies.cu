#include <stdlib.h>
#include <vector>

__device__ int counter;
__global__ void clear(float *v, int n) {}

void directions(int n, float *unknown) {
  size_t bytes = n * sizeof(float);
  float *host = (float *)malloc(bytes), *dev, *managed;
  int count;
  cudaMalloc(&dev, bytes);
  cudaMallocManaged(&managed, bytes);
  cudaMemcpy(dev, host, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(host, dev, bytes, cudaMemcpyHostToDevice); // want warning "contradicts both pointers"
  cudaMemcpy(unknown, dev, bytes, cudaMemcpyHostToDevice); // want warning "needs a source on the host"
  cudaMemcpy(&dev, host, 4, cudaMemcpyHostToDevice); // want warning "needs a destination on the device"
  cudaMemset(host, 0, bytes); // want warning "cudaMemset needs a destination"
  cudaMemcpy(&count, &counter, sizeof count, cudaMemcpyDeviceToHost); // want warning "address of 'counter'"
  cudaMemcpyFromSymbol(&count, counter, sizeof count);
  cudaMemcpy(host, dev, bytes, cudaMemcpyDefault);
  cudaMemcpy(managed, dev, bytes, cudaMemcpyDeviceToHost);
}

void sizes(int n, const float *host, const std::vector<float> &list, float *unknown) {
  float *dev, *small, *four, one;
  cudaMalloc(&dev, n * sizeof(float));
  cudaMemcpy(dev, host, n, cudaMemcpyHostToDevice); // want warning "'n' is a number of 'float' elements"
  cudaMemcpy(dev, host, sizeof(host), cudaMemcpyHostToDevice); // want warning "size of a pointer"
  cudaMemcpy(dev, host, n * sizeof(double), cudaMemcpyHostToDevice); // want warning "2 times as many bytes"
  cudaMemcpy(unknown, list.data(), list.size(), cudaMemcpyHostToDevice); // want warning "is a number of"
  cudaMalloc(&small, n); // want warning "but cudaMalloc takes bytes"
  clear<<<(n + 63) / 64, 64>>>(small, n);
  cudaMalloc(&four, 4 * sizeof(float));
  cudaMemcpy(&one, four, sizeof(float), cudaMemcpyDeviceToHost);
  cudaMemcpy(four, host, 5 * sizeof(float), cudaMemcpyHostToDevice); // want warning "covers 20 bytes, but 'four' has only 16"
}

void pointers(float **table, float *row, size_t bytes, char *text, int n) {
  cudaMemcpy(table, &row, sizeof(row), cudaMemcpyHostToDevice);
  float *dev;
  char *letters;
  cudaMalloc(&dev, bytes);
  cudaMemcpy(dev, row, bytes, cudaMemcpyHostToDevice);
  cudaMalloc(&letters, n);
  cudaMemcpy(letters, text, n, cudaMemcpyHostToDevice);
}

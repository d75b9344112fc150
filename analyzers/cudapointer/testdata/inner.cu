#include <stdlib.h>
#include <vector>

struct Column {
  int n;
  float *x;
};

__global__ void clear(Column *c) { c->x[threadIdx.x] = 0; }

void shallow() {
  Column host, *device;
  host.x = (float *)malloc(128);
  cudaMalloc(&device, sizeof host);
  cudaMemcpy(device, &host, sizeof host, cudaMemcpyHostToDevice);
  clear<<<1, 32>>>(device); // want warning "'x' in this argument points to host memory from malloc"
}

void patched(float *x) {
  Column host, *device;
  host.x = (float *)malloc(128);
  cudaMalloc(&device, sizeof host);
  cudaMemcpy(device, &host, sizeof host, cudaMemcpyHostToDevice);
  cudaMemcpy(&device->x, &x, sizeof x, cudaMemcpyHostToDevice);
  clear<<<1, 32>>>(device);
}

void managed() {
  Column *c;
  cudaMallocManaged(&c, sizeof *c);
  c->x = new float[32];
  clear<<<1, 32>>>(c); // want warning "points to host memory from new"
  cudaDeviceSynchronize();
  cudaMallocManaged(&c->x, 128);
  clear<<<1, 32>>>(c);
}

void onDevice() {
  Column *c;
  float *d;
  cudaMalloc(&c, sizeof *c);
  cudaMalloc(&c->x, 128); // want warning "the host writes 'c->x'"
  cudaMalloc(&d, 128);
  std::vector<float> copy(d, d + 32); // want warning "the host reads 'd'"
}

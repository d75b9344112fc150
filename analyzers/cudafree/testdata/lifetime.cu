#include <stdlib.h>

__global__ void work(float *v) {}

void families() {
  float *dev, *pinned, *managed, *heap = (float *)malloc(4), *array = new float[4];
  cudaMalloc(&dev, 4);
  cudaMallocHost(&pinned, 4);
  cudaMallocManaged(&managed, 4);
  free(dev); // want warning "only cudaFree releases"
  cudaFree(pinned); // want warning "only cudaFreeHost releases"
  delete[] managed; // want warning "delete is given managed memory"
  cudaFree(heap); // want warning "only free releases"
  cudaFreeHost(array); // want warning "only delete releases"
}

static void drop(float *p) { cudaFree(p); }

void twice(float *host, bool early) {
  float *a, *b, *c;
  cudaMalloc(&a, 4);
  cudaMalloc(&b, 4);
  cudaMalloc(&c, 4);
  drop(a);
  cudaFree(a); // want warning "'a' is freed a second time"
  if (early) cudaFree(b);
  work<<<1, 1>>>(b); // want warning "'b' is used after cudaFree"
  for (int i = 0; i < 4; i++) cudaFree(c); // want warning "freed in every iteration"
}

struct Buffer {
  float *data;
  Buffer() { cudaMalloc(&data, 4); }
  void grow() {
    cudaFree(data);
    cudaMalloc(&data, 8);
    work<<<1, 1>>>(data);
  }
};

int fine(float **rows, int n, bool early) {
  float *p;
  cudaMalloc(&p, 4);
  if (n < 0) {
    cudaFree(p);
    return 1;
  }
  for (int i = 0; i < n; i++) {
    if (rows[i] == nullptr) {
      cudaFree(p);
      return 1;
    }
    cudaFree(rows[i]);
    cudaMalloc(&rows[i], 4);
    work<<<1, 1>>>(rows[i]);
  }
  if (early) {
    cudaFree(p);
    p = nullptr;
  }
  cudaFree(p);
  return 0;
}

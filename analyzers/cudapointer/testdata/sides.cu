// flags: --extended-lambda
#include <stdlib.h>
#include <string.h>
#include <vector>

struct Span { float *data; int size; };
__device__ float table[64];

__global__ void twice(float *v) { v[threadIdx.x] *= 2; }
__global__ void clear(Span s) { s.data[threadIdx.x] = 0; }
__global__ void compare(float *v, float *end) { *v = v == end; }
template <class F> __global__ void each(F f) { f(threadIdx.x); }

void toKernels() {
  float local[64], *heap = (float *)malloc(256), *dev, *pinned;
  std::vector<float> list(64);
  cudaMalloc(&dev, 256);
  cudaMallocHost(&pinned, 256);
  twice<<<1, 64>>>(local); // want warning "'local' on the host's stack"
  twice<<<1, 32>>>(heap + 32); // want warning "host memory from malloc"
  twice<<<1, 64>>>(&list[0]); // want warning "the elements of 'list'"
  twice<<<1, 64>>>(table); // want warning "address of 'table' taken on the host"
  clear<<<1, 64>>>(Span{new float[64], 64}); // want warning "'data' in this argument"
  float *zeros = (float *)calloc(64, 4);
  each<<<1, 64>>>([=] __device__(int i) { zeros[i] = 0; }); // want warning "'zeros' in this argument"
  twice<<<1, 64>>>(dev);
  twice<<<1, 64>>>(pinned);
  float *spare = (float *)malloc(256);
  compare<<<1, 1>>>(dev, spare);
  Span s{spare, 64};
  s.data = dev;
  clear<<<1, 64>>>(s);
}

struct Scaler {
  float factor, *data;
  void byPointer() {
    each<<<1, 32>>>([=] __device__(int i) { data[i] *= factor; }); // want warning "host's 'this'"
  }
  void byCopy() {
    each<<<1, 32>>>([*this] __device__(int i) { data[i] *= factor; });
  }
};

static float *allocate(int n) {
  float *p;
  cudaMalloc((void **)&p, n * sizeof(float));
  return p;
}

float onHost(const float *from) {
  float *a = allocate(4), *b = allocate(4), *c = allocate(4), *managed;
  a[0] = 1; // want warning "the host writes 'a\\[0\\]'"
  memcpy(b, from, 16); // want warning "the host writes 'b'"
  twice<<<1, 2>>>(&c[2]);
  cudaMallocManaged(&managed, 16);
  return managed[0] + sizeof(*c);
}

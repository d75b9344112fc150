#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void own(float *v, int n) {
  extern __shared__ float s[];
  float *a = s, *b = s + n;
  a[threadIdx.x] = v[threadIdx.x];
  b[threadIdx.x] = a[threadIdx.x] * 2;
  v[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x];
}

__global__ void scratch(const int *keys, float *v, int k) {
  __shared__ float s[64 * 8];
  for (int j = 0; j < k; j++) s[threadIdx.x * 8 + j] = v[j];
  v[threadIdx.x] = s[threadIdx.x * 8 + keys[threadIdx.x]];
}

__global__ void tree(const float *in, float *out) {
  __shared__ float s[256];
  int t = threadIdx.x;
  s[t] = in[t];
  __syncthreads();
  for (int step = 128; step > 32; step /= 2) {
    if (t < step) s[t] += s[t + step];
    __syncthreads();
  }
  if (t < 32) {
    for (int step = 32; step > 0; step /= 2) {
      float other = s[t + step];
      __syncwarp();
      s[t] += other;
      __syncwarp();
    }
  }
  if (t == 0) *out = s[0];
}

__global__ void twoBuffers(float *v, int steps) {
  __shared__ float s[2][130];
  float *now = s[0], *next = s[1];
  int t = threadIdx.x + 1;
  now[t] = v[t];
  for (int i = 0; i < steps; i++) {
    __syncthreads();
    next[t] = now[t - 1] + now[t + 1];
    float *old = now;
    now = next;
    next = old;
  }
  v[t] = now[t];
}

__global__ void sameValue(float *v, float scale) {
  __shared__ float s;
  s = scale * 2;
  v[threadIdx.x] *= s;
}

__global__ void modes(float *v, int mode) {
  __shared__ float s[128];
  if (mode == 1) s[threadIdx.x] = v[threadIdx.x];
  if (mode == 2) s[127 - threadIdx.x] = v[threadIdx.x];
  __syncthreads();
  v[threadIdx.x] = s[threadIdx.x];
}

__device__ void elsewhere();
__device__ void wait(cg::thread_group g) { g.sync(); }

__global__ void groups(float *v) {
  __shared__ float s[128];
  auto block = cg::this_thread_block();
  s[threadIdx.x] = v[threadIdx.x];
  wait(block);
  float x = s[127 - threadIdx.x];
  elsewhere();
  s[threadIdx.x] = x;
  cg::tiled_partition<32>(block).sync();
  v[threadIdx.x] = s[threadIdx.x ^ 1];
}

__global__ void single(float *v) {
  __shared__ float sum;
  sum = 0;
  sum += v[threadIdx.x];
  *v = sum;
}

void run(float *v) {
  tree<<<1, 256>>>(v, v);
  twoBuffers<<<1, 128>>>(v, 10);
  groups<<<1, 128>>>(v);
  single<<<1, 1>>>(v);
}

__global__ void butterfly(float *v, int stride) {
  __shared__ float s[512];
  int i = 2 * threadIdx.x - (threadIdx.x & (stride - 1));
  s[i] += s[i + stride];
  s[i + stride] = s[i];
}

__global__ void largest(const int *v) {
  __shared__ int best;
  if (v[threadIdx.x] > best) atomicMax(&best, v[threadIdx.x]);
}

__global__ void merge(float *v, unsigned length) {
  __shared__ float s[1024];
  for (unsigned stride = length / 2; stride > 0; stride /= 2) {
    __syncthreads();
    unsigned i = 2 * threadIdx.x - (threadIdx.x & (stride - 1));
    float low = fminf(s[i], s[i + stride]), high = fmaxf(s[i], s[i + stride]);
    s[i] = low;
    s[i + stride] = high;
  }
}

__global__ void variants(float *v, bool deep) {
  __shared__ float s[16][16];
  if (deep)
    v[threadIdx.z] = 0;
  else
    s[threadIdx.y][threadIdx.x] += v[threadIdx.x];
}

__global__ void batched(float *v, int count) {
  __shared__ float s[16][16];
  int batch = blockIdx.z * blockDim.z + threadIdx.z;
  if (batch < count) s[threadIdx.y][threadIdx.x] = v[batch];
}

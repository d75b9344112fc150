#include <cooperative_groups.h>
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
__global__ void twoPhases(float *v, float *sum, int n) {
  v[INDEX] = 1;
  __syncthreads();
  if (INDEX == 0) for (int i = 0; i < n; i++) *sum += v[i]; // want warning "does not wait for other blocks"
}
__global__ void wholeGrid(float *v, float *sum, int n) {
  v[INDEX] = 1;
  cooperative_groups::this_grid().sync();
  if (INDEX == 0) for (int i = 0; i < n; i++) *sum += v[i];
}
__global__ void ownPart(float *v, float *out) {
  v[INDEX] = 1;
  __syncthreads();
  out[INDEX] = v[blockIdx.x * blockDim.x];
}
__global__ void noBarrier(float *v, float *out, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) v[i] = i;
  for (int i = threadIdx.x; i < n - 1; i += blockDim.x) out[i] = v[i + 1]; // want warning "no barrier between"
}
__global__ void resets(int *total, const int *v) {
  if (INDEX == 0) *total = 0; // want warning "the first block sets"
  __syncthreads();
  atomicAdd(total, v[INDEX]);
}
__global__ void resetsAlone(int *total, const int *v, bool clear) {
  if (clear && INDEX == 0) *total = 0;
  __syncthreads();
  atomicAdd(total, v[INDEX]);
}
void run(int *total, const int *v, bool clear, int blocks) { resetsAlone<<<clear ? 1 : blocks, 64>>>(total, v, clear); }
__global__ void groups(float *o, const float *v, int per) {
  if (threadIdx.x == 0) o[blockIdx.x / per] += v[blockIdx.x]; // want warning "several blocks"
}
// Only a guess says that these race.
__global__ void scatter(float *o, const int *to, const float *v) { o[to[INDEX]] += v[INDEX]; }
__global__ void flatInY(float *o, const float *v) { o[INDEX] += v[blockIdx.y]; }

#define LARGER(a, b) ((a) > (b) ? (a) : (b))
__device__ float twice(float v) { return LARGER(v, __shfl_down_sync(~0u, v, 1)); } // want warning "called again"
__device__ float once(float v) {
  float other = __shfl_down_sync(~0u, v, 1);
  return LARGER(v, other);
}
__device__ int assembly(int v, int mask) {
  int a, b;
  asm("shfl.sync.up.b32 %0, %1, 1, 0, %2;" : "=r"(a) : "r"(v), "r"(v)); // want warning "the value that it exchanges"
  asm("shfl.sync.up.b32 %0, %1, 1, 0, %2;" : "=r"(b) : "r"(v), "r"(mask));
  return a + b;
}

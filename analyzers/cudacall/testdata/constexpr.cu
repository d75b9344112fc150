// command: nvcc -c
constexpr int twice(int x) { return 2 * x; } // want note "--expt-relaxed-constexpr"
__host__ __device__ constexpr int thrice(int x) { return 3 * x; }
__global__ void scale(int *out) {
  out[0] = twice(out[0]); // want error "calls host function 'twice'"
  out[1] = thrice(out[1]);
}

__global__ void count(const int *v, int *out) {
  unsigned set = __ballot_sync(0xffffffff, v[threadIdx.x]);
  if (threadIdx.x % 32 == 0) *out = __popc(set);
}

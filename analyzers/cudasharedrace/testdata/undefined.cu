// TILE comes from a flag that is not given.
__global__ void transpose(const float *in, float *out) {
  __shared__ float tile[TILE][TILE + 1];
  tile[threadIdx.y][threadIdx.x] = in[threadIdx.y * TILE + threadIdx.x];
  out[threadIdx.y * TILE + threadIdx.x] = tile[threadIdx.x][threadIdx.y]; // want warning "shared 'tile'"
}

// Nothing says that LANE is the same for all threads.
__global__ void own(float *v) {
  __shared__ float s[64];
  s[LANE] += v[threadIdx.x];
}

__global__ void farthest(const float *distances, float *chosen, int rounds) {
  __shared__ float value[256];
  __shared__ int index[256];
  value[threadIdx.x] = distances[threadIdx.x];
  index[threadIdx.x] = (int)distances[256 + threadIdx.x];
  __syncthreads();
  chosen[threadIdx.x] = value[index[0]];
  value[threadIdx.x] = distances[512 + threadIdx.x]; // want warning "read at an element that the block has picked"
}

__global__ void farthestInTurn(const float *distances, float *chosen, int rounds) {
  __shared__ float value[256];
  __shared__ int index[256];
  value[threadIdx.x] = distances[threadIdx.x];
  index[threadIdx.x] = (int)distances[256 + threadIdx.x];
  __syncthreads();
  chosen[threadIdx.x] = value[index[0]];
  __syncthreads();
  value[threadIdx.x] = distances[512 + threadIdx.x];
}

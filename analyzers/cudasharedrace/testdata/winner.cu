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

__global__ void announces(const int *pick, float *x) {
  __shared__ int winner;
  __shared__ float step;
  if (threadIdx.x == 0) winner = pick[0];
  __syncthreads();
  if (threadIdx.x == winner) step = x[threadIdx.x];
  x[threadIdx.x] += step; // want warning "written by the thread that the block has picked"
}

__global__ void announcesAndWaits(const int *pick, float *x) {
  __shared__ int winner;
  __shared__ float step;
  if (threadIdx.x == 0) winner = pick[0];
  __syncthreads();
  if (threadIdx.x == winner) step = x[threadIdx.x];
  __syncthreads();
  x[threadIdx.x] += step;
}

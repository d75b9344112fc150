// options: -possible
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
__global__ void scatter(float *o, const int *to, const float *v) { o[to[INDEX]] += v[INDEX]; } // want warning "no two threads' data"
__global__ void flatInY(float *o, const float *v) { o[INDEX] += v[blockIdx.y]; } // want warning "several blocks"
__global__ void listed(float *speed, const int *items, const float *mass) { speed[items[INDEX]] += 1 / mass[items[INDEX]]; }
__global__ void penalise(float *score, const int *seen, int n) {
  extern __shared__ float halved[];
  for (int i = threadIdx.x; i < n; i += blockDim.x) halved[i] = score[seen[i]] / 2;
  for (int i = threadIdx.x; i < n; i += blockDim.x) score[seen[i]] = halved[i]; // want warning "may still be reading"
}

__global__ void forces(const int *partner, const float *f, float *x, float *y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, j = partner[i];
  atomicAdd(&x[j], f[2 * i]);
  y[j] += f[2 * i + 1]; // want warning "threads whose data picks the same element update 'y"
}

__global__ void vertices(const int *face, const float *f, float *gradient) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float *own = gradient + 3 * face[i];
  atomicAdd(&own[0], f[i]);
  own[1] += f[i]; // want warning "threads whose data picks the same element"
}

__global__ void deposit(const float2 *at, const float *charge, float *density, int width, float step) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int column = at[i].x / step, row = at[i].y / step;
  density[row * width + column] += charge[i]; // want warning "threads whose data picks the same element update 'density"
}

__global__ void listed(const int *item, const int *owner, const float *f, float *own, float *total) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, j = item[i];
  own[j] += f[j];
  atomicAdd(&total[owner[j]], f[j]);
}

__global__ void pairs(const int *partner, const float *f, float *force) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  force[i] += f[i]; // want warning "threads whose data picks the same element update 'force"
  atomicAdd(&force[partner[i]], -f[i]);
}

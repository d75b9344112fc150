__device__ float flux(float u);

__global__ void step(float *u) {
  u[threadIdx.x] = flux(u[threadIdx.x]);
}

void clear(float *u) {
#pragma omp target map(u[0:1])
  u[0] = 0;
}

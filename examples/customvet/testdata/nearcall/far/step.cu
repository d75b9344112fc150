// flags: -rdc=true
__device__ float flux(float u);

__global__ void step(float *u) {
  u[threadIdx.x] = flux(u[threadIdx.x]); // want warning "calls 'flux', which another file defines"
}

#include "flux.cuh"

__global__ void step(float *u) { u[threadIdx.x] = flux(u[threadIdx.x]); }

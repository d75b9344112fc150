// command: nvcc -c
__device__ float damp(float);
__device__ float unused(float);
extern __device__ int steps;
extern float *buffer; // want warning "as a host variable here, but another file defines it as a __device__ variable"

__global__ void advance(float *values) {
  values[0] = damp(values[0]); // want error "device function 'damp' is not defined in this file"
  steps++; // want warning "__device__ variable 'steps' is not defined in this file"
}

int main() { advance<<<1, 1>>>(buffer); }

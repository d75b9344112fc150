// command: nvcc -rdc=true -c
// options: -whole-program
__device__ float damp(float);
__device__ float boost(float);

__global__ void advance(float *values) {
  values[0] = damp(values[0]);
  values[1] = boost(values[1]); // want error "no file of the program defines it"
}

int main() { advance<<<1, 1>>>(nullptr); }

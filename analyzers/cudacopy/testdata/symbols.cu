__constant__ float gain;
__global__ void scale(float *v, int n) {}

void set(float *dev, const float *host, int n) {
  cudaMemcpyToSymbol(&gain, host, sizeof(float)); // want warning "takes the variable itself"
  cudaMemcpyToSymbol(gain, host, sizeof(float));
  cudaMemcpy(dev, host, n, cudaMemcpyHostToDevice); // want warning "'n' is a number of 'float' elements"
  scale<<<(n + 127) / 128, 128>>>(dev, n);
}

__constant__ float gain;
__global__ void scale(float *v, int n) {}

void set(float *dev, const float *host, int n) {
  cudaMemcpyToSymbol(&gain, host, sizeof(float)); // want warning "takes the variable itself"
  cudaMemcpyToSymbol(gain, host, sizeof(float));
  cudaMemcpy(dev, host, n, cudaMemcpyHostToDevice); // want warning "'n' is a number of 'float' elements"
  scale<<<(n + 127) / 128, 128>>>(dev, n);
}

bool isOnDevice(const void *);

static void fetch(float *to, const float *dev) {
  if (isOnDevice(to))
    cudaMemcpy(to, dev, 4, cudaMemcpyDeviceToDevice);
  else
    cudaMemcpy(to, dev, 4, cudaMemcpyDeviceToHost);
}

float get(const float *dev) {
  float value;
  fetch(&value, dev);
  return value;
}

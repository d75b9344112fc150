void names(float *h_a, float *d_a, float *out, float *dValue, float **d_rows, float **table, size_t bytes) {
  cudaMemcpy(h_a, d_a, bytes, cudaMemcpyHostToDevice); // want warning "contradicts what the pointers are called"
  cudaMemcpy(d_a + 1, out, bytes, cudaMemcpyDeviceToHost); // want warning "contradicts what the pointers are called"
  cudaMemcpy(d_a, h_a, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(dValue, out, bytes, cudaMemcpyDeviceToHost);
  cudaMemcpy(table, d_rows, bytes, cudaMemcpyHostToDevice);
}

void counts(int rows, int depth, int columns, int pitch, float **a, float **b, float **c, float **d, char **mask) {
  cudaMalloc(a, rows * depth * sizeof(float));
  cudaMalloc(b, depth * columns * sizeof(float));
  cudaMalloc(c, rows * columns); // want warning "is a number of 'float' elements"
  cudaMalloc(d, rows * pitch);
  cudaMalloc(mask, rows * columns);
}

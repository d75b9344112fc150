struct Field { float *height, *depth; char *mask; int rows, columns; };

void upload(Field *f, const float *height, const float *depth, const char *mask) {
  cudaMemcpy(f->height, height, f->rows * f->columns * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpy(f->depth, depth, f->rows * f->columns, cudaMemcpyHostToDevice); // want warning "bytes"
  cudaMemcpy(f->mask, mask, f->rows * f->columns, cudaMemcpyHostToDevice);
}

void uploadBytes(Field *f, const float *height, const float *depth, size_t bytes) {
  cudaMemcpy(f->height, height, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(f->depth, depth, bytes, cudaMemcpyHostToDevice);
}

void fetchMask(unsigned long long *mask, int bits) {
  const int words = bits / (8 * sizeof(unsigned long long)) + 1;
  unsigned long long *device;
  cudaMalloc(&device, words * sizeof(unsigned long long));
  cudaMemset(device, 0, words * sizeof(unsigned long long));
  cudaMemcpy(mask, device, words, cudaMemcpyDeviceToHost); // want warning "bytes"
  cudaFree(device);
}

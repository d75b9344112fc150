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

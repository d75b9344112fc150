void fill(float *v, float start) {
  cudaMemset(v, -1e9f, 256); // want warning "floating value"
  cudaMemset(v, start, 256); // want warning "floating value 'start'"
  cudaMemset(v, 0.0f, 256);
}

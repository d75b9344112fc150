int main() {
  float *a, *b, *c;
  cudaMalloc(&a, 4);
  cudaMalloc(&b, 4);
  cudaMalloc(&c, 4); // want warning "never freed"
  cudaFree(a);
  cudaFree(b);
}

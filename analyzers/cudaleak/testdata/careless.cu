// The end of the program frees these.
int main() {
  float *a, *b;
  cudaMalloc(&a, 4);
  cudaMalloc(&b, 4);
}

struct Solver {
  float *field = nullptr, *either;
  void prepare(int n, bool onDevice);
  void fetch(float *out, int n);
};

void Solver::prepare(int n, bool onDevice) {
  cudaMalloc(&field, n * sizeof(float));
  if (onDevice) cudaMalloc(&either, n * sizeof(float));
  else either = new float[n];
}

void Solver::fetch(float *out, int n) {
  cudaMemcpy(out, field, n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaMemcpy(out, field + n, n * sizeof(float), cudaMemcpyHostToDevice); // want warning "'field' is only ever given device memory"
  cudaMemcpy(out, either, n * sizeof(float), cudaMemcpyHostToDevice);
}

void spread(float **parts, const float *all, int devices, int n) {
  float *own[8];
  for (int d = 0; d < devices; d++) cudaMalloc(&own[d], n * sizeof(float));
  for (int d = 0; d < devices; d++) cudaMemcpy(own[d], all + d * n, n * sizeof(float), cudaMemcpyDeviceToHost); // want warning "needs a destination on the host"
  for (int d = 0; d < devices; d++) cudaFree(own[d]);
}

struct Matrix { float *elements; };

Matrix upload(Matrix m, int n) {
  Matrix copy;
  cudaMalloc(&copy.elements, n * sizeof(float));
  cudaMemcpy(copy.elements, m.elements, n * sizeof(float), cudaMemcpyHostToDevice);
  return copy;
}

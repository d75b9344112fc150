// Nothing but the names says what these sizes count.
void upload(float *to, const float *from, int rows, int columns) {
  cudaMemcpy(to, from, rows * columns, cudaMemcpyHostToDevice); // want warning "is a number of 'float' elements"
}

void clear(unsigned *marks, int numItems) {
  cudaMemset(marks, 0, numItems); // want warning "is a number of 'unsigned int' elements"
}

void allocate(double **table, int batch_size, int boxes) {
  const size_t bytes = batch_size * boxes;
  cudaMalloc(table, bytes); // want warning "is a number of 'double' elements"
}

void uploadBytes(float *to, const float *from, size_t count, size_t rowPitch, int rows) {
  cudaMemcpy(to, from, count, cudaMemcpyHostToDevice);
  cudaMemcpy(to, from, rowPitch * rows, cudaMemcpyHostToDevice);
}

static void wipe(float *x, size_t n) { cudaMemset(x, 0, n); }
void wipeAll(float *x, int items) { wipe(x, items * sizeof(float)); }

// options: -possible
__global__ void work(float *v) { v[threadIdx.x] = 1; }
void keepElsewhere(const void *);
float *cache;

void never() {
  float *v;
  cudaMalloc(&v, 256); // want warning "'v' gets here is never freed"
  work<<<1, 64>>>(v);
}
void oneBranch(float *out, bool toHost) {
  float *v;
  cudaMalloc(&v, 256); // want warning "only some paths"
  work<<<1, 64>>>(v);
  if (toHost) {
    cudaMemcpy(out, v, 256, cudaMemcpyDeviceToHost);
    cudaFree(v);
  }
}
void early(int n) {
  float *v;
  cudaMalloc(&v, 256); // want warning "returns early"
  if (n == 0) return;
  work<<<n, 64>>>(v);
  cudaFree(v);
}
void rounds(int n) {
  float *v;
  for (int i = 0; i < n; i++) {
    cudaMalloc(&v, 256); // want warning "only the last is freed"
    work<<<1, 64>>>(v);
  }
  cudaFree(v);
}
void freesThePreviousRound(int n) {
  float *v;
  for (int i = 0; i < n; i++) {
    if (i > 0) cudaFree(v);
    cudaMalloc(&v, 256);
  }
  cudaFree(v);
}
static float *make() {
  float *v;
  cudaMalloc(&v, 256);
  return v;
}
void viaHelper() { cudaFree(make()); }
void stored() {
  float *v;
  cudaMalloc(&v, 256);
  cache = v;
}
void handedOn() {
  float *v;
  cudaMalloc(&v, 256);
  keepElsewhere(v);
}
void ifNeeded(int n) {
  float *v = nullptr;
  if (n > 0) cudaMalloc(&v, n);
  if (v) cudaFree(v);
}

struct Field { float *now, *next, *scratch; };
void create(Field *f) {
  cudaMalloc(&f->now, 256);
  cudaMalloc(&f->next, 256);
  cudaMalloc(&f->scratch, 256);
}
void destroy(Field *f) {
  cudaFree(f->now); // want warning "nothing frees 'scratch'"
  cudaFree(f->next);
}

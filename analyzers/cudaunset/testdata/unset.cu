__global__ void add(float *to, const float *from) { to[threadIdx.x] += from[threadIdx.x]; }
__global__ void set(float *to) { to[threadIdx.x] = 0; }
__global__ void maybe(float *to, bool wanted) { if (wanted) to[threadIdx.x] = 0; }
void fillElsewhere(float *);

void unallocated(const float *from) {
  float *a, *b = nullptr, *unused;
  cudaMemset(b, 0, 256); // want warning "'b' is given to cudaMemset"
  add<<<1, 64>>>(a, from); // want warning "'a' is given to add"
  maybe<<<1, 64>>>(unused, false);
}
void unfilled(float *host, const float *from) {
  float *a, *b, *c, *d;
  cudaMalloc(&a, 256), cudaMalloc(&b, 256), cudaMalloc(&c, 256), cudaMalloc(&d, 256);
  add<<<1, 64>>>(a, from); // want warning "add reads 'a'"
  cudaMemcpy(host, b, 256, cudaMemcpyDeviceToHost); // want warning "cudaMemcpy reads 'b'"
  set<<<1, 64>>>(c);
  add<<<1, 64>>>(c, from);
  fillElsewhere(d);
  add<<<1, 64>>>(d, from);
}
__global__ void counts(const int *v, int *out) {
  __shared__ int total, cleared;
  if (threadIdx.x == 0) cleared = 0;
  __syncthreads();
  atomicAdd(&total, v[threadIdx.x]); // want warning "'total' is read here"
  atomicAdd(&cleared, 1);
  __syncthreads();
  *out = total + cleared;
}
void picked(float *host, float *other, bool last) {
  float *a;
  cudaMalloc(&a, 256);
  float *to = last ? a : other;
  fromAMissingHeader(to);
  cudaMemcpy(host, a, 256, cudaMemcpyDeviceToHost);
}

__global__ void fill(float *v) { v[threadIdx.x] = 1; }
#define START float *v; cudaMallocManaged(&v, 256); cudaStream_t a, b, c; cudaEvent_t e; \
  cudaStreamCreate(&a); cudaStreamCreate(&b); cudaStreamCreate(&c); cudaEventCreate(&e); fill<<<1, 64, 0, a>>>(v)

float unrelatedEvent() {
  START;
  cudaEventRecord(e, c);
  cudaStreamWaitEvent(b, e);
  cudaStreamSynchronize(b);
  return v[0]; // want warning "fill may still be writing"
}
float chain() {
  START;
  cudaEventRecord(e, a);
  cudaStreamWaitEvent(c, e);
  cudaEventRecord(e, c);
  cudaStreamWaitEvent(b, e);
  cudaStreamSynchronize(b);
  return v[0];
}

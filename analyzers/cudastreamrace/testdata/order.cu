__global__ void fill(float *v) { v[threadIdx.x] = 1; }
#define STREAMS(flags) cudaStream_t a, b; cudaStreamCreateWithFlags(&a, flags); cudaStreamCreateWithFlags(&b, flags); cudaEvent_t e; cudaEventCreate(&e)
#define FETCH(stream) cudaMemcpyAsync(pinned, v, 256, cudaMemcpyDeviceToHost, stream)

void recordedTooEarly(float *v, float *pinned) {
  STREAMS(0);
  cudaEventRecord(e, a);
  fill<<<1, 64, 0, a>>>(v);
  cudaStreamWaitEvent(b, e);
  FETCH(b); // want warning "reads memory that fill may still be writing"
}
void recorded(float *v, float *pinned) {
  STREAMS(cudaStreamNonBlocking);
  fill<<<1, 64, 0, a>>>(v);
  cudaEventRecord(e, a);
  cudaStreamWaitEvent(b, e);
  FETCH(b);
}
void hostWaits(float *v, float *pinned) {
  STREAMS(cudaStreamNonBlocking);
  fill<<<1, 64, 0, a>>>(v);
  cudaStreamSynchronize(a);
  FETCH(b);
}
void defaultStreamBetween(float *v, float *w, float *pinned) {
  STREAMS(0);
  fill<<<1, 64, 0, a>>>(v);
  fill<<<1, 64>>>(w);
  FETCH(b);
}
void nonBlocking(float *v) {
  STREAMS(cudaStreamNonBlocking);
  cudaMemset(v, 0, 256);
  fill<<<1, 64, 0, a>>>(v); // want warning "writes memory that cudaMemset may still be writing"
}
void freedInUse(float *v) {
  STREAMS(0);
  fill<<<1, 64, 0, a>>>(v);
  cudaFreeAsync(v, b); // want warning "cudaFreeAsync writes"
}

__managed__ int total;
__global__ void fill(int *v) { v[threadIdx.x] = 1; }
__global__ void add(const int *v) { atomicAdd(&total, v[threadIdx.x]); }

int managed() {
  int *v, sum = 0;
  cudaMallocManaged(&v, 128);
  fill<<<1, 32>>>(v);
  for (int i = 0; i < 32; i++) sum += v[i]; // want warning "while fill may still be writing"
  cudaDeviceSynchronize();
  add<<<1, 32>>>(v);
  sum += v[0];
  sum += total; // want warning "the host reads 'total'"
  cudaDeviceSynchronize();
  return sum + total + v[1];
}

int copies(const int *dev, int *other) {
  cudaStream_t a, b;
  cudaEvent_t done;
  int *host, sum = 0;
  cudaStreamCreate(&a);
  cudaStreamCreate(&b);
  cudaEventCreate(&done);
  cudaMallocHost(&host, 128);

  cudaMemcpyAsync(host, dev, 128, cudaMemcpyDeviceToHost, a);
  cudaStreamSynchronize(b);
  sum += host[0]; // want warning "cudaMemcpyAsync may still be writing"

  cudaEventRecord(done, a);
  cudaMemcpyAsync(host, dev, 128, cudaMemcpyDeviceToHost, a);
  cudaEventSynchronize(done);
  sum += host[0]; // want warning "may still be writing"

  cudaMemcpyAsync(other, host, 128, cudaMemcpyHostToDevice, a);
  sum += host[0];
  host[0] = 0; // want warning "may still be reading"

  cudaMemcpyAsync(host, dev, 128, cudaMemcpyDeviceToHost, a);
  cudaStreamSynchronize(a);
  sum += host[0];

  cudaMemcpyAsync(host, dev, 128, cudaMemcpyDeviceToHost, a);
  cudaEventRecord(done, a);
  cudaEventSynchronize(done);
  sum += host[0];

  cudaMemcpyAsync(host + 16, dev, 64, cudaMemcpyDeviceToHost, a);
  return sum + host[0];
}

int defaultStream(int *copy) {
  cudaStream_t apart, blocking;
  int *v, sum = 0;
  cudaStreamCreateWithFlags(&apart, cudaStreamNonBlocking);
  cudaStreamCreate(&blocking);
  cudaMallocManaged(&v, 128);

  fill<<<1, 32, 0, blocking>>>(v);
  cudaMemcpy(copy, v, 128, cudaMemcpyDefault);
  sum += v[0];

  fill<<<1, 32, 0, apart>>>(v);
  cudaStreamSynchronize(0);
  sum += v[0]; // want warning "fill may still be writing"

  fill<<<1, 32>>>(v);
  cudaStreamSynchronize(blocking);
  return sum + v[0]; // want warning "fill may still be writing"
}

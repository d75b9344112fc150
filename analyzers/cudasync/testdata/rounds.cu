__global__ void step(float *d) { d[threadIdx.x] += 1; }

void refill(float *d, const float *all, cudaStream_t s) {
  float *h;
  cudaMallocHost(&h, 128);
  for (int chunk = 0; chunk < 8; chunk++) {
    for (int i = 0; i < 32; i++)
      h[i] = all[chunk * 32 + i]; // want warning "cudaMemcpyAsync may still be reading"
    cudaMemcpyAsync(d, h, 128, cudaMemcpyHostToDevice, s);
  }
}

void waitsFirst() {
  float *m;
  cudaMallocManaged(&m, 128);
  for (int round = 0; round < 8; round++) {
    cudaDeviceSynchronize();
    m[0] = round;
    step<<<1, 32>>>(m);
  }
}

void onlyAtFirst() {
  float *m;
  cudaMallocManaged(&m, 128);
  for (int round = 0; round < 8; round++) {
    if (round == 0)
      m[0] = 1;
    step<<<1, 32>>>(m);
  }
}

void ownChunk(float *d, cudaStream_t s) {
  float *h;
  cudaMallocHost(&h, 1024);
  for (int chunk = 0; chunk < 8; chunk++) {
    h[chunk * 32] = 1;
    cudaMemcpyAsync(d, h + chunk * 32, 128, cudaMemcpyHostToDevice, s);
  }
}

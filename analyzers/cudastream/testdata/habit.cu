// options: -possible
__global__ void work(float *v) { v[threadIdx.x] = 1; }
__global__ void odd(float *v) { v[threadIdx.x] = 2; }
cudaStream_t current();
void a(float *v) { work<<<1, 64, 0, current()>>>(v); }
void b(float *v) { work<<<2, 64, 0, current()>>>(v); }
void c(float *v) { work<<<3, 64, 0, current()>>>(v); }
void d(float *v) { work<<<4, 64, 0, current()>>>(v); }
void e(float *v) { work<<<5, 64, 0, current()>>>(v); }
void f(float *v) { odd<<<1, 64>>>(v); } // want warning "nearly all other launches"

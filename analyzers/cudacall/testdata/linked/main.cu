__global__ void step(float *values); // want warning "declared as a kernel here, but another file defines it as a host function"
__global__ void clear(float *values);
float norm(const float *values); // want warning "defines it as a device function"

int main() {
  step<<<1, 1>>>(nullptr);
  clear<<<1, 1>>>(nullptr);
  return norm(nullptr) > 0;
}

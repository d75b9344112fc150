#include <memory>
#include <thrust/device_vector.h>

__global__ void twice(float *v) { v[threadIdx.x] *= 2; }

void run() {
  auto owned = std::make_unique<float[]>(32);
  twice<<<1, 32>>>(owned.get()); // want warning "host memory from new"
  thrust::device_vector<float> list(32);
  twice<<<1, 32>>>(thrust::raw_pointer_cast(&list[0]));
  float *raw = thrust::raw_pointer_cast(list.data());
  raw[0] = 1; // want warning "the elements of 'list' in device memory"
}

struct Grid {
  float *cells;
  void step();
};
__global__ void advance(Grid *grid) { grid->cells[threadIdx.x]++; }
void Grid::step() { advance<<<1, 32>>>(this); } // want warning "'this' points to an object on the host"

// command: nvcc -std=c++20
consteval int tile(int n) { return n * 32; }
__device__ consteval int lanes() { return 32; }
constexpr int plain(int n) { return n; }
__global__ void k(int *p) {
  p[0] = tile(4);
  p[1] = plain(p[0]); // want error "plain"
}
int onHost() { return lanes(); }

typedef decltype(sizeof 0) Size;
struct Both { void operator delete(void *); __device__ void operator delete(void *, Size); };
__global__ void drop(Both *b) { delete b; } // want error "operator delete"

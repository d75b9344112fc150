// options: -compiler=clang
__device__ constexpr int wave() { return 64; }
constexpr int same(int n) { return n; }
template <int N> struct Tile { static constexpr int whole = wave(), part = N * wave(); };
int sizes = Tile<2>::whole + Tile<2>::part;
struct Nested { static constexpr int n = same(wave()); };
struct Direct { static constexpr int n = wave(); }; // want error "wave"
constexpr int global = wave();                      // want error "wave"

typedef decltype(sizeof 0) Size;
struct SizedOnDevice { void operator delete(void *); __device__ void operator delete(void *, Size); };
struct SizedOnHost { __device__ void operator delete(void *); void operator delete(void *, Size); };
struct OnlyHost { void operator delete(void *, Size); };
__global__ void k(SizedOnDevice *a, SizedOnHost *b, OnlyHost *c) {
  delete a;
  delete b;
  delete c; // want error "operator delete"
}
void onHost(SizedOnDevice *a, SizedOnHost *b, OnlyHost *c) { delete a, delete b, delete c; }

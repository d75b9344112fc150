#include <typeinfo>

struct Shape { __device__ virtual float area() { return 0; } };
struct Circle : Shape {};

__global__ void kernel(Shape *shape, Circle *circle, int n) {
  if (n < 0) throw n; // want error "uses exceptions"
  try {} catch (...) {} // want error "uses exceptions"
  const int size = 4;
  float fixed[size];
  float window[n]; // want error "variable-length array"
  thread_local int calls; // want error "thread_local"
  circle = dynamic_cast<Circle *>(shape); // want error "run-time type information"
  shape = dynamic_cast<Shape *>(circle);
  const void *type = &typeid(*shape); // want error "run-time type information"
}

inline __host__ __device__ void unused() { throw 1; } // want error "uses exceptions"
constexpr int checked(int n) { return n < 0 ? throw n : n; }
void host(int n) { float window[n]; throw n; }

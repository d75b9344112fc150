template <class T> __global__ void apply(T) {}
template <class T> struct Box {};
struct Shared {};

class Solver {
  struct Hidden {};

public:
  struct Open {};
  void run() {
    apply<<<1, 1>>>(Open());
    apply<<<1, 1>>>(Hidden()); // want error "private or protected"
  }
};

void launch() {
  struct Local {};
  apply<<<1, 1>>>(Shared());
  apply<<<1, 1>>>(Box<Local *>()); // want error "local to a host function"
  apply<<<1, 1>>>([] {}); // want error "lambda of host code without __device__"
  apply<<<1, 1>>>([] __device__ {});
}

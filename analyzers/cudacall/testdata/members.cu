struct Log {
  Log();
  ~Log();
  Log &operator<<(int);
  operator bool() const;
  static void *operator new(size_t);
};
int seed();

__global__ void special(Log *log, int *out) {
  Log local; // want error "'Log::Log'" error "'Log::~Log'"
  *log << 1; // want error "'Log::operator<<'"
  if (*log) *out = 1; // want error "'Log::operator bool'"
  delete log; // want error "'Log::~Log'"
  int (*pointer)() = &seed; // want error "takes the address of host function 'seed'"
}

__device__ int draw(int from = seed()) { return from; }
__global__ void defaults(int *out) {
  out[0] = draw(1);
  out[1] = draw(); // want error "calls host function 'seed'"
}

struct Plain { int x; };
struct Counter { Counter(); };
struct Holder { Counter counter; };
__global__ void implicit() {
  Plain plain, copy = plain;
  Holder holder; // want error "calls host function"
}

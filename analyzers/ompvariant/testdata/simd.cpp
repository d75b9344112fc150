int global;

#pragma omp declare simd // want error "a single function"
int variable;
#pragma omp declare simd uniform(global) // want error "'global' is none"
void stranger(int n);
#pragma omp declare simd uniform(n) linear(n) // want error "already listed in 'uniform'"
void twice(int n);
#pragma omp declare simd linear(x) aligned(n) // want error "integers and pointers" error "pointers and arrays"
void types(float x, int n);
#pragma omp declare simd linear(ref(i)) // want error "takes references"
void value(int i);
#pragma omp declare simd linear(i: n) linear(j: global) // want error "must be listed in 'uniform'" error "a constant or a uniform"
void steps(int i, int j, int n);
#pragma omp declare simd uniform(n, p) linear(i: n) linear(ref(x): 2) aligned(p: 16)
void right(int i, int n, float &x, float *p);

struct Grid {
#pragma omp declare simd uniform(this) linear(i)
  float at(int i);
};

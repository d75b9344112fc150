// options: -compiler=clang
#include <omp.h>

int flag;
void safe() noexcept;
void plain();
void extra(int, int);
void print(const char *, omp_interop_t, ...);

#pragma omp declare variant(safe) match(construct = {target}) // want error "noexcept, or neither"
void throws();
#pragma omp declare variant(plain) match(user = {condition(flag)}) // want error "a constant condition"
void dynamic();
#pragma omp declare variant(extra) match(construct = {dispatch}) append_args(interop(target)) // want error "followed by an omp_interop_t"
void appended(int);
#pragma omp declare variant(print) match(construct = {dispatch}) append_args(interop(target))
void variadic(const char *, ...); // want error "cannot append"
#pragma omp declare variant(extra) match(construct = {dispatch}) adjust_args(need_device_addr: n) // want error "takes references"
void byValue(int n, int m);

struct Grid {
#pragma omp declare simd uniform(this) linear(this) // want error "'this' is already listed"
  void twice();
};

void f() {
#pragma omp metadirective // want error "Clang needs a 'when'"
#pragma omp metadirective when(devise = {kind(gpu)}: teams) // want error "cannot skip"
  ;
#pragma omp metadirective when(device = {kind(any, gpu)}: threadprivate(flag)) // want warning "'any' cannot go" warning "declarative"
#pragma omp begin metadirective otherwise(barrier) // want error "must enclose code"
#pragma omp end metadirective
}

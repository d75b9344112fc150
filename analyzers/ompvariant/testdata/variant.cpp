#include <omp.h>

int flag;
void fast(float *p, int n);
void fast(double *p, int n);
void streamed(float *p, int n, omp_interop_t stream);

#pragma omp declare variant(fast) match(device = {kind(gpu)})
#pragma omp declare variant(streamed) match(construct = {dispatch}) adjust_args(need_device_ptr: p) append_args(interop(targetsync))
void right(float *p, int n);

#pragma omp declare variant(fast) match(device = {kind(gpu)}) // want error "must have the result and the parameters"
void other(int *p, int n);
#pragma omp declare variant(flag) match(device = {kind(gpu)}) // want error "'flag' is none"
void data();
void itself();
#pragma omp declare variant(itself) match(device = {kind(gpu)}) // want error "its own variant"
void itself();
#pragma omp declare variant(fast) match(construct = {target}) adjust_args(nothing: p, p) // want error "construct=.dispatch." error "already listed"
void undispatched(float *p, int n);
#pragma omp declare variant(fast) match(construct = {dispatch}) adjust_args(need_device_ptr: n) // want warning "takes pointers"
void number(float *p, int n);

struct Shape {
  void draw_gpu();
#pragma omp declare variant(draw_gpu) match(device = {kind(gpu)})
  virtual void draw(); // want error "is virtual"
};

void selectors(int x) {
#pragma omp metadirective when(device = {kind(gpu), kind(cpu)}: teams) // want warning "the selector 'kind' twice"
  ;
#pragma omp metadirective when(device = {kind(score(1): gpus)}: teams) // want warning "take no score" warning "no kind of device"
  ;
#pragma omp metadirective when(user = {condition(score(x): x)}: teams) // want warning "a score must be"
  ;
#pragma omp metadirective when(user = {condition(score(1): x)}: teams) otherwise(nothing)
  ;
#pragma omp metadirective otherwise(metadirective otherwise(single)) // want error "another metadirective"
  ;
}

#pragma omp begin declare variant match(user = {condition(flag)}) // want error "must be a constant"
#pragma omp end declare variant

#define LOOP for (int i = 0; i < 8; i++) a[i] = 0
struct Two { constexpr operator int() const { return 2; } };
struct Plain {};

#pragma acc routine vector(32) // want error "on 'routine' takes no size"
void sized();
#pragma acc routine gang(static: 1) // want error "only a 'dim'"
void chunked();
#pragma acc routine gang(dim: Two{})
void second();

void f(int n, int *a, int sum) {
#pragma acc parallel async(1.5) if(Plain{}) num_workers(0) // want error "must be an integer" error "must be a condition" warning "at least 1"
  ;
#pragma acc wait(devnum: a: 1) // want error "'devnum' value"
#pragma acc parallel loop collapse(n) // want error "must be a constant"
  LOOP;
#pragma acc parallel loop tile(*, 0) gang(dim: 4) // want error "at least 1" error "1, 2 or 3"
  for (int j = 0; j < 8; j++) LOOP;
#pragma acc parallel num_gangs(1, 2, 3, 4) // want error "at most three"
  ;
#pragma acc kernels num_gangs(1, 2) // want warning "takes one value"
  ;
#pragma acc parallel num_gangs(n, n) reduction(+: sum) // want error "several dimensions"
  ;
#pragma acc parallel num_gangs(n, n)
  {
#pragma acc loop gang reduction(+: sum) // want error "while 'num_gangs' has several"
    LOOP;
#pragma acc loop worker(4) // want error "only in a 'kernels' construct"
    LOOP;
#pragma acc loop gang(dim: 2) vector(32)
    LOOP;
  }
#pragma acc parallel loop gang(dim: 2) reduction(+: sum) // want error "'dim' is above 1"
  LOOP;
#pragma acc kernels num_workers(2)
  {
#pragma acc loop worker(4) // want warning "cannot go with 'num_workers'"
    LOOP;
#pragma acc loop gang(dim: 1) // want error "no 'dim' in a 'kernels'"
    LOOP;
#pragma acc loop gang(n, static: *) vector(length: 32)
    LOOP;
  }
}

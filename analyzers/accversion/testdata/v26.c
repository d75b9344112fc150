// options: -openacc-version=2.6
void f(int x, int *a) {
  int sums[4];
#pragma acc serial no_create(x)
  ;
#pragma acc parallel self // want error "'self' on 'parallel' needs OpenACC 2.7, but 2.6 was asked for"
  ;
#pragma acc data copyout(zero: x) async // want error "'zero' in 'copyout' needs OpenACC 3.0" error "'async' on 'data'"
  ;
#pragma acc parallel num_gangs(2, 2) // want error "needs OpenACC 3.3"
  ;
#pragma acc parallel reduction(+: x, sums) // want error "an array or a struct"
  ;
#pragma acc parallel reduction(-: x) // want warning "extension of GCC"
  ;
}

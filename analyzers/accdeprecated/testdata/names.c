// options: -openacc-version=3.3
void f(int x, int y, int z) {
#pragma acc data pcopy(x) present_or_create(y) copyin(z) // want warning "'pcopy' is deprecated since OpenACC 2.5; write 'copy'" warning "write 'create'"
  ;
}

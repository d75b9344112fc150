void work(void);
#pragma acc routine(work) seq bind(1) // want error "a name or a plain string"
#pragma acc routine(work) seq bind("work_gpu")

void wrong(int x, int *p) {
#pragma acc kernel // want error "did you mean 'kernels'"
  ;
#pragma acc enter copyin(x) // want error "did you mean 'enter data'"
#pragma acc parallel copyuot(x) default(shared) // want error "did you mean 'copyout'" error "expected 'none' or 'present'"
  ;
#pragma acc parallel copyin(zero: x) // want error "as a modifier of 'copyin'"
  ;
#pragma acc parallel async; // want error "found ';'"
  ;
#pragma acc parallel device_type(*, host) // want error "to close 'device_type'"
  ;
#pragma acc parallel reduction(sum: x) // want error "one of the operators"
  ;
#pragma acc wait(devnum: 1) // want error "':' and the queues"
#pragma acc update self(p[0:x:2]) // want error "no stride"
#pragma acc cache // want error "expected '\\(' after 'cache'"
#pragma acc kernels loop gang(size: 2) vector(num: 2) // want error "before ':' in 'gang'" error "expected 'length'"
  for (int i = 0; i < 4; i++);
}

void right(int x, int *p) {
#pragma acc wait(devnum: 1: queues: 2, 3) async
#pragma acc kernels loop gang(4, static: *) vector(length: 2), tile(*, 2) copyin(readonly: p[:x]) dtype(nvidia, radeon) async(1)
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < 4; j++);
#pragma acc parallel self(x > 1) reduction(max: x)
  ;
#pragma acc update self(p[0:x])
}

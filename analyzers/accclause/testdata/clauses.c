#define LOOP for (int i = 0; i < 8; i++) a[i] = 0

#pragma acc routine gang worker // want error "only one of 'gang' and 'worker'"
void two(void);
#pragma acc routine // want warning "needs the clause 'gang'"
void none(void);
#pragma acc routine device_type(nvidia) gang device_type(host) // want warning "for the device type 'host'"
void partial(void);
#pragma acc routine device_type(nvidia) gang device_type(*) seq
void each(void);

void f(int x, int *a) {
#pragma acc kernels private(x) // want error "'kernels' does not take the clause 'private'"
  ;
#pragma acc kernels loop private(x)
  LOOP;
#pragma acc update async // want error "needs the clause 'device', 'host' or 'self'"
#pragma acc parallel if(x) if(x) // want error "only one 'if'"
  ;
#pragma acc parallel device_type(nvidia) copy(x) // want error "must come before 'device_type'"
  ;
#pragma acc parallel num_gangs(1) device_type(nvidia) num_gangs(2) device_type(radeon) num_gangs(4)
  ;
#pragma acc parallel device_type(nvidia, radeon) async device_type(NVIDIA) async // want error "for the device type 'nvidia'"
  ;
#pragma acc parallel loop auto seq // want error "only one of 'auto' and 'seq'"
  LOOP;
#pragma acc parallel loop vector seq // want error "only one of 'vector' and 'seq'"
  LOOP;
#pragma acc parallel loop device_type(nvidia) vector device_type(fpga) seq
  LOOP;
#pragma acc data copy(always, always: x) // want error "'always' twice"
  ;
#pragma acc enter data copyin(capture: x) // want error "construct with a block"
#pragma acc data copyin(capture: x)
  ;
#pragma acc set device_type(host, nvidia) // want error "one device type"
#pragma acc init device_type(host, nvidia) device_num(0)
#pragma acc parallel self if(0) // want warning "always false"
  ;
#pragma acc parallel self if(x)
  ;
}

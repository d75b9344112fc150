// options: -compiler=clang
void f(int *a) {
#pragma acc parallel loop device_type(nvidia) vector device_type(host) seq // want error "even for different device types"
  for (int i = 0; i < 8; i++) a[i] = 0;
#pragma acc parallel device_type(fpga) async // want error "no device type 'fpga'"
  ;
}

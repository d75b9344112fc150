#include <openacc.h>

void shrink(int *list, int n) {
  acc_copyin(list, n);
  acc_free(acc_deviceptr(list)); // want warning "'acc_free' is given the device's copy of mapped data"
}

void sometimes(int n, int reset, int synced) {
  float a[64] = {0}, b[64] = {0}, c[64];
#pragma acc data copyin(a, b) copyout(c)
  {
    if (reset) a[0] = 1;
    if (synced) b[0] = 1;
    if (synced) {
#pragma acc update device(b)
    }
#pragma acc parallel loop
    for (int i = 0; i < 64; i++) c[i] = a[i] + b[i]; // want warning "the device reads old values of 'a'"
  }
}

// options: -compiler=gcc
void f(int *a) {
#pragma acc parallel loop auto worker // want error "GCC takes only one"
  for (int i = 0; i < 8; i++) a[i] = 0;
#pragma acc parallel loop gang gang // want error "only one 'gang'"
  for (int i = 0; i < 8; i++) a[i] = 0;
#pragma acc parallel loop gang worker independent
  for (int i = 0; i < 8; i++) a[i] = 0;
}

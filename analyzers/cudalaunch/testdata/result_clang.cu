// options: -compiler=clang
template <class T> __global__ T k(T *) {}
void run(void *v, int *i) {
  k<<<1, 1>>>(v);
  k<<<1, 1>>>(i); // want error "this instance returns 'int'"
}

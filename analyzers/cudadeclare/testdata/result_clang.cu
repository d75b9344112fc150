// options: -compiler=clang
template <class T> __global__ T depends(T *) {}
template __global__ int depends<int>(int *);
template <class T> __global__ int fixed(T *) {} // want error "must return void"

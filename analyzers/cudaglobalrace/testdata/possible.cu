// options: -possible
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
__global__ void scatter(float *o, const int *to, const float *v) { o[to[INDEX]] += v[INDEX]; } // want warning "no two threads' data"
__global__ void flatInY(float *o, const float *v) { o[INDEX] += v[blockIdx.y]; } // want warning "several blocks"

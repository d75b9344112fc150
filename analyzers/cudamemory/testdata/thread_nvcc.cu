__thread __device__ int gnu;
thread_local __device__ int standard; // want error "thread_local"

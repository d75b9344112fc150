// command: nvcc -c
__global__ void child() {}
__global__ void parent() { child<<<1, 1>>>(); } // want error "needs relocatable device code \\(-rdc=true\\)"
void host() { child<<<1, 1>>>(); }

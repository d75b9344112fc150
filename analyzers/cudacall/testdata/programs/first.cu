// Two programs of one tree that reuse a name.
__global__ void step(float *values);
int main() { step<<<1, 1>>>(nullptr); }

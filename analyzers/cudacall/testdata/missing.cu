#include "not_here.h"

// The header may declare this __host__ __device__.
float scale(float x) { return 2 * x; }
static float shift(float x) { return x + 1; }

__global__ void apply(float *out) {
  out[0] = scale(out[0]);
  out[1] = shift(out[1]); // want error "calls host function 'shift'"
  HOST_ONLY(shift(out[2]));
}

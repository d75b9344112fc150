__device__ float flux(float u) { return u * u / 2; } // want note "move this definition"

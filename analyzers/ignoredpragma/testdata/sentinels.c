void pragmas(int n, float *v) {
#pragma parallel for // want warning "must read '#pragma omp parallel for'"
  for (int i = 0; i < n; i++) v[i] = 0;
#pragma parallel loop gang // want warning "must read '#pragma acc parallel loop gang'"
  for (int i = 0; i < n; i++) v[i] = 0;
#pragma OMP barrier // want warning "'#pragma omp barrier'"
#pragma openacc kernels // want warning "'#pragma acc kernels'"
#pragma omp_critical // want warning "'#pragma omp critical'"
#pragma ac loop // want warning "'#pragma acc loop'"
#pragma unroll 4
#pragma simd
#pragma loop(no_vector)
#pragma distribute point
#pragma oss task
#pragma xmp barrier
  for (int i = 0; i < n; i++) v[i] = 0;
}

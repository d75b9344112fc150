#include <stdlib.h>

class Field {
  float *values, *either;

public:
  Field(int n, bool onHost) {
    cudaMalloc(&values, n * sizeof(float));
    if (onHost)
      either = (float *)malloc(n);
    else
      cudaMalloc(&either, n);
  }
  void dropHostCopy() { free(either); }
  ~Field() { delete[] values; } // want warning "only cudaFree releases"
};

static char *staging;
void open() { cudaMallocHost(&staging, 64); }
void close() { free(staging); } // want warning "only cudaFreeHost releases"

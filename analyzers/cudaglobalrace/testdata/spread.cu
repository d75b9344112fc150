#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

__global__ void deposit(const float *x, const float *y, float *density, int n, int width) {
  int i = INDEX;
  if (i >= n) return;
  int column = (int)floorf(x[i]), row = (int)floorf(y[i]);
  density[row * width + column + 1] += x[i]; // want warning "whose data picks the same element"
}

__global__ void perChannel(const float *x, const float *g, float *out, int n, int channels) {
  int i = INDEX;
  if (i >= n) return;
  int c = i % channels, point = i / channels;
  out[(int)x[point] * channels + c] += g[i]; // want warning "whose data picks the same element"
}

__global__ void ownSlice(const float *x, float *out, int n, int bins) {
  int i = INDEX;
  if (i < n) out[i * bins + (int)x[i]] += x[i];
}

__global__ void ownChannel(const float *x, const float *g, float *out, int points, int channels) {
  int c = INDEX;
  for (int p = 0; c < channels && p < points; p++) out[(int)x[p] * channels + c] += g[p];
}

__global__ void ownCell(const int *start, const float *x, float *density, int cells) {
  int cell = INDEX;
  if (cell >= cells) return;
  for (int p = start[cell]; p < start[cell + 1]; p++) density[2 * (int)x[p] + 1] += x[p];
}

__global__ void handedOut(const float *x, float *bins, int n, int per) {
  int first = INDEX * per;
  for (int p = 0; p < n; p++) {
    int bin = (int)x[(p + threadIdx.x) % n];
    if (bin >= first && bin < first + per) bins[2 * bin + 1] += x[p];
  }
}

__global__ void oneOfThree(const int *face, const float *g, float *out, int n, int features) {
  int i = INDEX;
  if (i >= n) return;
  float *corner = out + (face[i / features] * features + i % features) * 2;
  atomicAdd(corner, g[i]);
  corner[1] += g[i]; // want warning "whose data picks the same element"
}

__global__ void listed(const int *row, const float *g, float *out, int n, int features) {
  int i = INDEX;
  if (i < n) out[row[i / features] * features + i % features] += g[i];
}

__global__ void rowSums(const float *a, float *sums, int rows, int width) {
  int i = INDEX;
  if (i >= rows * width) return;
  int row = i / width, column = i % width;
  sums[row] += a[row * width + column]; // want warning "differ only in the other part"
}

__global__ void columnSums(const float *a, float *sums, int rows, int width) {
  int i = INDEX;
  if (i >= rows * width) return;
  int row = i / width, column = i % width;
  sums[column] += a[row * width + column]; // want warning "differ only in the other part"
}

__global__ void firstColumn(const float *a, float *sums, int rows, int width) {
  int i = INDEX;
  int row = i / width, column = i % width;
  if (i < rows * width && column < 1) sums[row] += a[row * width + column];
}

__global__ void transposed(const float *a, float *b, int rows, int width) {
  int i = INDEX;
  int row = i / width, column = i % width;
  if (i < rows * width) b[column * rows + row] += a[i];
}

__global__ void ring(const float *a, float *ring, int head, int size) { ring[(head + INDEX) % size] += a[INDEX]; }

__global__ void segments(const long *start, const long *first, long *out) {
  const long segment = blockIdx.x;
  if (threadIdx.x == 0) out[start[segment]] = first[segment];
}

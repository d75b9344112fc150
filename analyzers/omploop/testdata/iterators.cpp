#include <vector>

struct Cursor {
  Cursor &operator++();
  bool operator!=(const Cursor &) const;
  int &operator*();
};
struct Chain {
  Cursor begin();
  Cursor end();
};

template <int Step> void stride(int n, int *v) {
#pragma omp for
  for (int i = 0; i < n; i += Step) v[i] = 0; // want warning "goes down"
}

void iterate(std::vector<int> &values, Chain chain) {
#pragma omp for
  for (auto it = values.begin(); it != values.end(); ++it) *it = 0;
#pragma omp for
  for (int &value : values) value = 0;
#pragma omp for
  for (Cursor it = chain.begin(); it != chain.end(); ++it) *it = 0; // want error "cannot be subtracted"
#pragma omp for
  for (int &value : chain) value = 0; // want error "not a random access iterator"
  stride<1>(4, values.data());
  stride<-1>(4, values.data());
}

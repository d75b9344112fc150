struct Count { operator int() const; };
struct Cautious { explicit operator int() const; explicit operator bool() const; };
struct Torn { operator int() const; operator long() const; };
enum class Scoped { one = 1 };

template <class T, int N> void spread(T threads, int *a) {
#pragma omp parallel for simd num_threads(threads) safelen(N) // want error "has type 'float'" error "at least 1, but is 0"
  for (int i = 0; i < 8; i++) a[i] = 0;
}

void f(int *a, Count count, Cautious cautious, Torn torn) {
  spread<int, 4>(2, a);
  spread<float, 0>(2, a);
#pragma omp parallel num_threads(count) if(cautious)
  ;
#pragma omp parallel num_threads(cautious) // want error "only with a cast"
  ;
#pragma omp parallel num_threads(torn) // want error "several integer types"
  ;
#pragma omp parallel if(Scoped::one) // want error "must be a condition"
  ;
}

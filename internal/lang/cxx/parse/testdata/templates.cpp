template <int N> struct Factorial { static constexpr int value = N * Factorial<N - 1>::value; };
template <> struct Factorial<0> { static constexpr int value = 1; };

template <class T> struct Rank { enum { value = 0 }; };
template <class T, unsigned long N> struct Rank<T[N]> { enum { value = 1 + Rank<T>::value }; };
template <class T> struct Rank<T *> { enum { value = 10 }; };
template <class T> struct Rank<const T *> { enum { value = 20 }; };

template <bool, class T = void> struct If {};
template <class T> struct If<true, T> { using type = T; };
template <bool B, class T = void> using If_t = typename If<B, T>::type;
template <class T> If_t<(sizeof(T) > 4), long> wide(T); // wide:
template <class T> If_t<sizeof(T) <= 4, int> wide(T); // narrow:
template <class T, If_t<sizeof(T) == 1, int> = 0> void tiny(T); // tiny:
template <class T, If_t<sizeof(T) != 1, int> = 0> void tiny(T); // not tiny:

template <class...> using Void = void;
template <class T> T &&instance();
template <class T, class = void> struct Sized { static const bool value = false; };
template <class T> struct Sized<T, Void<decltype(instance<T>().size())>> { static const bool value = true; };

template <class T, int N = 3> struct Vec {
  typedef T value_type;
  struct Iterator { T &operator*(); Iterator &operator++(); bool operator!=(Iterator); };
  Iterator begin();
  Iterator end();
  int size() const { return N; }
  value_type sum() const; // sum:
  template <class U> U as(U) const; // as:
  friend Vec operator*(T, const Vec &v) { return v; } // scale:
  static int count;
  T data[N];
};
template <class E, int M> typename Vec<E, M>::value_type Vec<E, M>::sum() const {
  data[0]; // is const float
  return data[0];
}
template <class E, int M> template <class V> V Vec<E, M>::as(V v) const {
  v + M; // is double
  return v;
}
template <class T, int N> int Vec<T, N>::count = N;
template <class T, int N> T first(const Vec<T, N> &);
struct Floats : Vec<float, 2> {};

template <class... Ts> constexpr int count(Ts...) { return sizeof...(Ts); }
template <int... Is> constexpr int total = (Is + ... + 0);
template <class T> T last(T t) { return t; }
template <class T, class... Rest> auto last(T, Rest... rest) { return last(rest...); }
template <class... Ts> struct List {};
template <class L> struct Head;
template <class T, class... Ts> struct Head<List<T, Ts...>> { using type = T; };
template <template <class...> class C, class... Ts> C<Ts *...> pointers(C<Ts...>);

template <class T> constexpr T pi = T(3);
template <class T> concept Small = sizeof(T) < 4;
template <class T> concept Addable = requires(T a) { a + a; };
template <Small T> void pick(T); // small:
template <class T> void pick(T); // other:
template <class T> void later(T);
template <> void later<char>(char) {} // later char:
template <class U> void later(U u) {
  u; // is short
}
template <class T> auto branch(T t) {
  if constexpr (sizeof(T) == 1) return 1.0; else return t.size();
}
template <class T> struct Box { Box(T); T value; };
Box(const char *) -> Box<int>;
template <class T> Box(T *, int) -> Box<T>;
void twice(auto x) {
  x * 2; // is double
}
template <float (*F)(float)> void apply() {
  F(1); // calls halve
}
float halve(float); // halve:

void use(Vec<float> v, Floats floats) {
  Factorial<5>::value; // = 120
  Rank<int[2][3]>::value; // = 2
  Rank<const int *>::value; // = 20
  wide(1.0); // calls wide
  wide('a'); // calls narrow
  tiny('a'); // calls tiny
  tiny(1); // calls not tiny
  Sized<Floats>::value; // = 1
  Sized<int>::value; // = 0
  v.sum(); // calls sum
  v.as(1.0); // calls as
  2 * v; // calls scale
  first(floats); // is float
  for (auto &x : v)
    x; // is float
  count(1, 'a', v); // is int
  count(1, 2, 3); // = 3
  total<1, 2, 3>; // = 6
  last(1, 'a', 2.0); // is double
  Head<List<char, int>>::type(); // is char
  pointers(List<int, char>()); // is List<int *, char *>
  pi<long>; // is const long
  pick('a'); // calls small
  pick(1); // calls other
  Addable<int>; // = 1
  Addable<Floats>; // = 0
  later('a'); // calls later char
  later(short(1));
  branch('a'); // is double
  branch(v); // is int
  Box box(1L);
  box.value; // is long
  Box("text").value; // is int
  Box(v.data, 1).value; // is float
  twice(1.5);
  apply<halve>();
  auto generic = [&](auto &&...xs) { return (xs + ...); };
  generic(1, 2.0f); // is float
  auto typed = []<class T>(T *p) { return *p; };
  typed(v.data); // is float
  auto [a, b, c] = v.data;
  b; // is float
}

// An alias is not yet declared in its own type.
template <class... T> struct Count { static constexpr int value = sizeof...(T); };
struct Padded {
  template <class... T> using Count = Count<void, T...>;
};
void padded() {
  Padded::Count<int, char>::value; // = 3
}

template <class F> struct Arity : Arity<decltype(&F::operator())> {};
template <class C, class R, class... A> struct Arity<R (C::*)(A...) const> { static constexpr int value = sizeof...(A); };
auto visitEdge = [](int from, int to, float weight) {};
void arity() {
  Arity<decltype(visitEdge)>::value; // = 3
}

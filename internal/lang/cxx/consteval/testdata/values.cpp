#include <algorithm>
#include <limits>
#include <type_traits>
void is(...);
int variable, runtime();
const int usable = 4, late = runtime();
const double ratio = 0.5;
constexpr int table[2][3] = {{1, 2}, 4, 5, 6};
constexpr const char *text = "hello";
constexpr const int &alias = usable;
enum class Scoped : unsigned char { a = 200 };

constexpr int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
constexpr int endless(int n) { return endless(n + 1); }
constexpr int spin() { for (;;) {} return 0; }
constexpr int impure(int n) { return n > 0 ? n : runtime(); }
constexpr int withDefault(int a, int b = 7) { return a + b; }
constexpr void bump(int &n) { n += 2; }
constexpr int length(const char *s) { const char *p = s; while (*p) ++p; return p - s; }
constexpr int apply(int (*f)(int), int n) { return f(n); }
constexpr int loops(int n) {
  int squares[5] = {}, sum = 0;
  for (int i = 0; i < 5; i++) {
    if (i == 1) continue;
    squares[i] = i * i;
  }
  for (int square : squares) sum += square;
  do bump(sum); while (--n);
  return sum;
}
constexpr int choose(int n) {
  int r = 0;
  switch (n) {
  case 1: r++;
  case 2: case 3: r += 10; break;
  default: r = -1;
  }
  return r;
}
constexpr int captures(int a) {
  int b = 1;
  auto add = [a, &b](int c) { b += a + c; };
  a = 100;
  add(2);
  return b;
}
struct Plain { int x, y = x + 1; };
struct Base { int b; constexpr Base(int b) : b(b) {} constexpr int twice() const { return 2 * b; } };
struct Derived : Base {
  int d;
  static constexpr int size = 9;
  constexpr Derived(int n) : Base(n + 1), d(b * 10) {}
  constexpr operator int() const { return d; }
  constexpr Derived operator+(const Derived &other) const { return Derived(d + other.b); }
  constexpr int count() const { return size; }
};
constexpr int copies() { Plain p{1}, q = p; q.x = 5; p = q; q.x = 0; return p.x + p.y; }
constexpr Plain plain{3};
constexpr Derived derived(1);
struct Virtual { virtual ~Virtual(); char c; };
struct Empty {};
struct OnEmpty : Empty { int i; };
template <int N> struct Fib { static const int value = Fib<N - 1>::value + Fib<N - 2>::value; };
template <> struct Fib<1> { static const int value = 1; };
template <> struct Fib<0> { static const int value = 0; };
template <class T> constexpr T square(T t) { return t * t; }

template <int N> void dependent(int n) {
  const int m = N + 1;
  is(n + m); // maybe
}

void test(const int parameter = 1) {
  const int local = usable * 2;
  Derived object(1);
  is(local + alias); // yes 12
  is(ratio); // no 0.5
  is(late); // no
  is(parameter); // no
  is((1, 2)); // yes 2
  is(table[1][2] + table[0][2]); // yes 6
  is(table[0][3]); // no
  is(table[0][variable]); // no
  is(text[1] + length(text)); // yes 106
  is(&variable); // yes
  is(&object); // no
  is(static_cast<int>(Scoped::a)); // yes 200
  is(factorial(10)); // yes 3628800
  is(factorial(variable)); // no
  is(endless(0)); // maybe
  is(spin()); // maybe
  is(impure(1)); // yes 1
  is(impure(0)); // no
  is(withDefault(1)); // yes 8
  is(apply(factorial, 3)); // yes 6
  is(loops(2)); // yes 33
  is(choose(1) * 100 + choose(3) + choose(4)); // yes 1109
  is(captures(3)); // yes 6
  is(copies()); // yes 7
  is(plain.y); // yes 4
  is(derived.twice() + int(derived)); // yes 24
  is((derived + derived).b); // yes 23
  is(object.size + object.count()); // yes 18
  is(object.d); // no
  is(Fib<10>::value); // yes 55
  is(square(1.5)); // yes 2.25
  is(sizeof(Derived) + sizeof(Virtual) + sizeof(Empty) + sizeof(OnEmpty)); // yes 29
  is(std::max(usable, 7)); // yes 7
  is(std::numeric_limits<int>::max()); // yes 2147483647
  is(std::integral_constant<int, 3>::value + 1); // yes 4
}

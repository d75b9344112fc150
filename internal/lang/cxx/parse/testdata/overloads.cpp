void f(int); // int:
void f(double); // double:
void f(const char *); // string:
void f(void *); // pointer:
template <class T> void f(T *, int); // any pointer:
template <class T> void f(T, int); // any:
void g(int &); // lvalue:
void g(const int &); // const:
void g(int &&); // rvalue:

struct Base { int size() const; void set(int); }; // base:
struct Derived : Base {
  using Base::set;
  void set(double); // derived set:
  int &at(int); // mutable at:
  const int &at(int) const; // const at:
  explicit operator bool() const; // to bool:
  Derived operator+(const Derived &) const; // plus:
  Derived &operator++(); // prefix:
  Derived operator++(int); // postfix:
  double operator()(int, int); // call:
};
void take(Base &); // take base:
void take(void *);

namespace geometry {
struct Point { Point(int, int = 0); }; // point:
int norm(Point); // norm:
Point operator-(Point); // negate:
inline namespace v2 { int area(); } // area:
}
struct Metres { operator double() const; };
struct Handle { Derived *operator->(); };
struct Any { template <class T> Any(T); };
enum class Mode { fast };
enum Flag { on };
void mode(Mode); // mode:
void mode(int); // mode int:

void use(Derived d, const Derived c, short s, int i, Metres m, Handle h) {
  f(s); // calls int
  f(1.0f); // calls double
  f("text"); // calls string
  f(&i); // calls pointer
  f(m); // calls double
  f(&i, 0); // calls any pointer
  f(i, 0); // calls any
  g(i); // calls lvalue
  g(1); // calls rvalue
  g(c.at(0)); // calls const
  d.set(1); // calls base
  d.set(1.0); // calls derived set
  d.at(0); // calls mutable at
  c.at(0); // calls const at
  d + c; // calls plus
  ++d; // calls prefix
  d++; // calls postfix
  d(1, 2); // calls call
  d = c; // calls operator=
  static_cast<bool>(d); // calls to bool
  take(d); // calls take base
  norm(geometry::Point(1)); // calls norm
  geometry::norm({1, 2}); // calls norm
  geometry::Point{1, 2}; // calls point
  -geometry::Point(1); // calls negate
  geometry::area(); // calls area
  m * 2; // is double
  h->size(); // calls base
  Any any(1);
  Any{any}; // calls Any
  struct Both { Both(Derived, double); };
  Both both(Derived(), geometry::area());
  both; // is Both
  double side = 1;
  Any nested(Both(Derived(), side));
  nested; // is Any
  mode(Mode::fast); // calls mode
  mode(on); // calls mode int
  &Derived::size; // is int (Base::*)() const
}

template <class T> struct Layer {
  Layer(int);
  struct Part {};
  friend T weight(const Layer &) { return T(); }
  friend T weight(Part, int) { return T(); }
};
template <class T> struct Wrapper { operator T() const; };
struct Dense : Layer<float> {};
char weight(long);

void friends(Layer<double> layer, Dense dense, Layer<short>::Part part, Wrapper<Layer<double>> wrapper, Wrapper<long> number) {
  weight(layer); // is double
  weight(dense); // is float
  weight(part, 1); // is short
  weight(wrapper); // is double
  weight(number); // is char
}

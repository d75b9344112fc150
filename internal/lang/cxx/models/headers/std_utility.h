// The C++ library's small value types and general functions.
//
// The library's headers include each other in ways that differ between
// implementations, so each of them brings the whole model std. std_core is the
// part that a GPU compiler reads unasked.
#model std_core
#needs std_traits math stdlib string stdio time limits
#when c++
#header cstddef cstdint cinttypes cstdarg climits cfloat cmath cstdlib cstdio cstring ctime cfenv type_traits limits new initializer_list
#header utility version ratio cstdbool
HD void *operator new$(,[])(size_t, void *place);
HD void *operator new$(,[])(size_t, const std::nothrow_t &);
namespace std {
using ::$(sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp exp2 expm1 log log2 log10 log1p logb sqrt cbrt fabs)$(,f);
using ::$(floor ceil trunc round rint nearbyint erf erfc tgamma lgamma pow atan2 fmod remainder fmin fmax fdim hypot copysign)$(,f);
using ::$(nextafter fma ldexp scalbn frexp modf remquo ilogb lround lrint llround llrint nan)$(,f);
using ::$(abs labs llabs div isnan isinf isfinite isnormal signbit fpclassify isgreater isless isunordered float_t double_t);
using ::$(malloc calloc realloc aligned_alloc free exit _Exit quick_exit abort atexit system getenv atoi atol atoll atof rand srand qsort bsearch);
using ::strto$(f d ld l ll ul ull k);
using ::$(memcpy memset memmove memcmp memchr strlen strcpy strncpy strcat strncat strcmp strncmp strchr strrchr strstr strerror);
using ::$(FILE printf fprintf sprintf snprintf vprintf vfprintf vsnprintf scanf fscanf sscanf puts putchar getchar perror);
using ::$(remove rename fopen fclose fflush fread fwrite fgets fputs fgetc fputc fseek ftell feof ferror rewind);
using ::$(clock clock_t time time_t tm difftime localtime gmtime ctime strftime);
struct nothrow_t {};
extern const nothrow_t nothrow;
enum class align_val_t : size_t {};
#space HD
template <class T> struct initializer_list { typedef T value_type; typedef const T *iterator; typedef const T *const_iterator;
  const T *__first; size_t __size; constexpr initializer_list(); constexpr size_t size() const;
  @accessor constexpr const T *$(begin end)() const;
};
template <class T> @accessor @is("same") constexpr typename remove_reference<T>::type &&move(T &&);
template <class T> @accessor @is("same") constexpr T &&forward(typename remove_reference<T>::type $(& &&));
template <class T> @accessor @is("same") constexpr T *addressof(T &);
template <class T> @accessor @is("same") constexpr const T &as_const(T &);
template <class T> struct tuple_size {};
template <size_t I, class T> struct tuple_element {};
template <class T> struct tuple_size<const T> : tuple_size<T> {};
template <size_t I, class T> struct tuple_element<I, const T> { typedef const typename tuple_element<I, T>::type type; };
template <class T> constexpr size_t tuple_size_v = tuple_size<T>::value;
template <size_t I, class T> using tuple_element_t = typename tuple_element<I, T>::type;
template <size_t I, class... T> struct __nth {};
template <class A, class... T> struct __nth<0, A, T...> { typedef A type; };
template <size_t I, class A, class... T> struct __nth<I, A, T...> : __nth<I - 1, T...> {};
}

#model std
#needs std_core ctype errno assert locale pthread unistd signal setjmp
#when c++
#header algorithm any array atomic barrier bit bitset cassert cctype cerrno charconv chrono clocale compare complex concepts
#header condition_variable cwchar deque exception execution filesystem format forward_list fstream functional future iomanip ios iosfwd
#header iostream istream iterator latch list locale map memory mutex numbers numeric optional ostream queue random ranges regex semaphore
#header set shared_mutex span sstream stack stdexcept streambuf string string_view system_error thread tuple typeindex typeinfo
#header unordered_map unordered_set valarray variant vector bits/stdc++.h
#header ccomplex ciso646 codecvt csetjmp csignal ctgmath cuchar cwctype memory_resource scoped_allocator source_location syncstream
#header parallel/algorithm parallel/numeric
namespace std {
using ::is$(alnum alpha digit lower upper print punct space xdigit);
using ::to$(lower upper);
struct type_info { const char *name() const; size_t hash_code() const;
  bool operator$(== !=)(const type_info &) const;
};
struct exception { exception(); virtual ~exception(); virtual const char *what() const; };
struct $(bad_alloc bad_cast) : exception {};
#for E B in logic_error, exception; runtime_error, exception; invalid_argument, logic_error; domain_error, logic_error; \
  length_error, logic_error; out_of_range, logic_error; range_error, runtime_error; overflow_error, runtime_error; underflow_error, runtime_error
struct $E : $B { explicit $E(const char *); explicit $E(const string &); };
#end
[[noreturn]] void terminate();
struct exception_ptr { explicit operator bool() const; };
exception_ptr current_exception();
template <class E> exception_ptr make_exception_ptr(E);
[[noreturn]] void rethrow_exception(exception_ptr);

template <class Signature> struct function;
template <class R, class... A> struct @wrapper function<R(A...)> { typedef R result_type; function(); function(const function &); ~function();
  template <class F> function(F); template <class F> function &operator=(F); explicit operator bool() const; R operator()(A...) const; };
template <class T> struct @pointer("reference") reference_wrapper { typedef T type; constexpr20 reference_wrapper(T &); constexpr20 operator T &() const;
  constexpr20 T &get() const; };
template <class T> @is("same") constexpr20 reference_wrapper<T> ref(T &);
template <class T> @is("same") constexpr20 reference_wrapper<const T> cref(const T &);
template <class F, class... A> constexpr20 typename invoke_result<F, A...>::type invoke(F &&, A &&...);
template <class T> struct hash { size_t operator()(const T &) const; };

template <class T> struct allocator { typedef T value_type; allocator(); T *allocate(size_t); void deallocate(T *, size_t); };
template <class T> struct default_delete { void operator()(T *) const; };
template <class T, class Deleter = default_delete<T>> struct @pointer("owner") unique_ptr {
  typedef typename remove_extent<T>::type element_type; typedef element_type *pointer;
  unique_ptr(); unique_ptr(nullptr_t); explicit unique_ptr(pointer); unique_ptr(pointer, Deleter); unique_ptr(unique_ptr &&); ~unique_ptr();
  unique_ptr(const unique_ptr &) = delete; unique_ptr &operator=(const unique_ptr &) = delete; unique_ptr &operator=(unique_ptr &&);
  template <class U, class E> unique_ptr(unique_ptr<U, E> &&); unique_ptr &operator=(nullptr_t);
  @accessor pointer $(get operator->)() const;
  @accessor element_type &operator*() const; @accessor element_type &operator[](size_t) const;
  explicit operator bool() const; pointer release(); void reset(pointer = nullptr); void swap(unique_ptr &);
  bool operator$(== !=)(nullptr_t) const;
};
template <class T> struct @pointer("owner") shared_ptr {
  typedef typename remove_extent<T>::type element_type;
  shared_ptr(); shared_ptr(nullptr_t); shared_ptr(const shared_ptr &); ~shared_ptr(); template <class U> explicit shared_ptr(U *);
  template <class U, class D> shared_ptr(U *, D); template <class U> shared_ptr(const shared_ptr<U> &); shared_ptr &operator=(const shared_ptr &);
  @accessor element_type *$(get operator->)() const;
  @accessor element_type &operator*() const; @accessor element_type &operator[](ptrdiff_t) const;
  explicit operator bool() const; long use_count() const; void reset(); template <class U> void reset(U *);
  bool operator$(== !=)(const shared_ptr &) const;
};
template <class T> struct weak_ptr { weak_ptr(); weak_ptr(const shared_ptr<T> &); ~weak_ptr(); shared_ptr<T> lock() const; bool expired() const; };
template <class T, class... A> @allocates("owned") unique_ptr<T> make_unique(A &&...);
template <class T, class... A> @allocates("owned") shared_ptr<T> make_shared(A &&...);
template <class T, class U> shared_ptr<T> $(static dynamic const)_pointer_cast(const shared_ptr<U> &);
void *align(size_t, size_t, void *&, size_t &);
}

// What std has as constexpr host functions, libcu++ and Thrust have on both sides.
#for M N X in std_core, std,; libcudacxx, cuda::std, HD; thrust, thrust, HD
#model $M
#when c++
#space $X
namespace $N {
template <class T> @accessor @is("min") constexpr const T &min(const T &, const T &);
template <class T> @accessor @is("max") constexpr const T &max(const T &, const T &);
template <class T, class Less> @accessor constexpr const T &$(min max)(const T &, const T &, Less);
template <class T> constexpr T $(min max)(::std::initializer_list<T>);
template <class T> @accessor constexpr const T &clamp(const T &, const T &, const T &);
template <class T> @is("swap") constexpr20 void swap(T &, T &);
template <class T, class U> constexpr20 T exchange(T &, U &&);
template <class To, class From> constexpr To bit_cast(const From &);
template <class T> constexpr int $(popcount countl_zero countr_zero bit_width)(T);
template <class A, class B> struct pair { typedef A first_type; typedef B second_type; A first; B second;
  constexpr pair(); @is("fields") constexpr pair(const A &first, const B &second); template <class C, class D> constexpr pair(const pair<C, D> &);
  constexpr bool operator$(== != < > <= >=)(const pair &) const;
};
template <class A, class B> @is("fields") constexpr pair<typename ::std::decay<A>::type, typename ::std::decay<B>::type> make_pair(A &&, B &&);
template <class... T> struct tuple { constexpr tuple(); template <class U, class... V> constexpr tuple(U &&, V &&...);
  template <class... U> constexpr20 tuple &operator=(const tuple<U...> &); template <class A, class B> constexpr20 tuple &operator=(const pair<A, B> &);
  template <class... U> constexpr bool operator$(== != < > <= >=)(const tuple<U...> &) const;
};
template <class... T> constexpr tuple<typename ::std::decay<T>::type...> make_tuple(T &&...);
template <class... T> constexpr tuple<T &&...> forward_as_tuple(T &&...);
template <class... T> constexpr tuple<T &...> tie(T &...);
#for Q in ; const
template <size_t I, class... T> @accessor constexpr $Q typename ::std::__nth<I, T...>::type &get($Q tuple<T...> &);
template <size_t I, class A, class B> @accessor constexpr $Q typename ::std::__nth<I, A, B>::type &get($Q pair<A, B> &);
#end
template <size_t I, class... T> @accessor constexpr typename ::std::__nth<I, T...>::type &&get(tuple<T...> &&);
#for F O in plus, +; minus, -; multiplies, *; divides, /; modulus, %; bit_and, &; bit_or, |; bit_xor, ^
template <class T = void> struct $F { constexpr T operator()(const T &, const T &) const; };
template <> struct $F<void> { template <class A, class B> constexpr auto operator()(A &&a, B &&b) const -> decltype(a $O b); };
#end
template <class T = void> struct $(less greater less_equal greater_equal equal_to not_equal_to logical_and logical_or) { \
  template <class A, class B> constexpr bool operator()(const A &, const B &) const; };
template <class T = void> struct negate { template <class A> constexpr A operator()(const A &) const; };
template <class A, class R> struct unary_function { typedef A argument_type; typedef R result_type; };
template <class A, class B, class R> struct binary_function { typedef A first_argument_type; typedef B second_argument_type; typedef R result_type; };
}
namespace std {
template <class... T> struct tuple_size< ::$N::tuple<T...>> : integral_constant<size_t, sizeof...(T)> {};
template <class A, class B> struct tuple_size< ::$N::pair<A, B>> : integral_constant<size_t, 2> {};
template <size_t I, class... T> struct tuple_element<I, ::$N::tuple<T...>> : __nth<I, T...> {};
template <size_t I, class A, class B> struct tuple_element<I, ::$N::pair<A, B>> : __nth<I, A, B> {};
}
#end

#for M N X in std, std,; libcudacxx, cuda::std, HD
#model $M
#when c++
#space $X
namespace $N {
template <class T, size_t N> struct @elements("inline") array {
  typedef T value_type; typedef size_t size_type; typedef T &reference; typedef T *iterator; typedef const T *const_iterator;
  T __elements[N];
  constexpr size_t $(size max_size)() const { return N; }
  constexpr bool empty() const; constexpr20 void fill(const T &); constexpr20 void swap(array &);
  constexpr20 bool operator$(== != <)(const array &) const;
#for Q in ; const
  @accessor constexpr $Q T &$(operator[] at)(size_t) $Q;
  @accessor constexpr $Q T &$(front back)() $Q;
  @accessor constexpr $Q T *$(data begin end)() $Q;
#end
  @accessor constexpr const T *$(cbegin cend)() const;
};
template <size_t I, class T, size_t N> @accessor constexpr T &get(array<T, N> &);
template <size_t I, class T, size_t N> @accessor constexpr const T &get(const array<T, N> &);
constexpr size_t dynamic_extent = -1;
template <class T, size_t N = dynamic_extent> struct @elements("borrowed") span { typedef T element_type; typedef T *iterator;
  constexpr span(); constexpr span(T *, size_t); constexpr span(T *, T *); template <class Range> constexpr span(Range &&);
  constexpr size_t $(size size_bytes)() const;
  constexpr bool empty() const; @accessor constexpr T &operator[](size_t) const; constexpr span<T> subspan(size_t, size_t = -1) const;
  @accessor constexpr T &$(front back)() const;
  @accessor constexpr T *$(data begin end)() const;
  constexpr span<T> $(first last)(size_t) const;
};
struct nullopt_t {};
constexpr nullopt_t nullopt{};
template <class T> struct optional { typedef T value_type; constexpr optional(); constexpr optional(nullopt_t); constexpr optional(const T &);
  constexpr explicit operator bool() const; constexpr bool has_value() const; constexpr20 void reset();
  template <class U> constexpr T value_or(U &&) const; template <class... A> constexpr20 T &emplace(A &&...);
#for Q in ; const
  @accessor constexpr $Q T &$(value operator*)() $Q;
  @accessor constexpr $Q T *operator->() $Q;
#end
};
}
namespace std {
template <class T, size_t N> struct tuple_size< ::$N::array<T, N>> : integral_constant<size_t, N> {};
template <size_t I, class T, size_t N> struct tuple_element<I, ::$N::array<T, N>> { typedef T type; };
}
#end

// Clang makes all of std::complex usable on the device.
#for M N X in std, std, clang_hd; libcudacxx, cuda::std, HD; thrust, thrust, HD; torch, c10, HD
#model $M
#when c++
#space $X
namespace $N {
template <class T> struct @packs complex { typedef T value_type; T __re, __im;
  constexpr complex(const T &re = T(), const T &im = T()); template <class U> constexpr complex(const complex<U> &);
  constexpr T $(real imag)() const;
  constexpr20 void $(real imag)(T);
  constexpr20 complex &operator$(= += -= *= /=)(const T &);
  template <class U> constexpr20 complex &operator$(+= -= *= /=)(const complex<U> &);
  constexpr20 complex operator$(+ -)() const;
  constexpr20 complex operator$(+ - * /)(const $(complex T) &) const;
  constexpr bool operator$(== !=)(const complex &) const;
};
template <class T> constexpr20 complex<T> operator$(+ - * /)(const typename __same<T>::type &, const complex<T> &);
template <class T> constexpr T $(real imag)(const complex<T> &);
template <class T> constexpr20 T norm(const complex<T> &);
template <class T> constexpr20 complex<T> conj(const complex<T> &);
template <class T> T $(abs arg)(const complex<T> &);
template <class T> complex<T> $(exp log log10 sqrt sin cos tan sinh cosh tanh asin acos atan proj)(const complex<T> &);
template <class T, class U> complex<T> pow(const complex<T> &, const U &);
template <class T> complex<T> polar(const T &, const T & = T());
}
#end

// <type_traits> and <limits>. Their values steer overloading and if constexpr, so they are written out.
#model std_traits
#needs stdint
#when c++
#space HD
namespace std {
using ::$(size_t ptrdiff_t max_align_t va_list intptr_t uintptr_t intmax_t uintmax_t);
using ::$(int uint int_fast uint_fast int_least uint_least)$(8 16 32 64)_t;
typedef decltype(nullptr) nullptr_t;
enum class byte : unsigned char {};
template <class T, T V> struct integral_constant { static constexpr T value = V; typedef T value_type; typedef integral_constant type;
  constexpr operator T() const { return V; } constexpr T operator()() const { return V; } };
template <bool B> using bool_constant = integral_constant<bool, B>;
typedef integral_constant<bool, true> true_type;
typedef integral_constant<bool, false> false_type;
template <class...> using void_t = void;
template <class T> T &&declval();
template <bool B, class T = void> struct @complete enable_if {};
template <class T> struct enable_if<true, T> { typedef T type; };
template <bool B, class T = void> using enable_if_t = typename enable_if<B, T>::type;
template <bool B, class T, class F> struct conditional { typedef F type; };
template <class T, class F> struct conditional<true, T, F> { typedef T type; };
template <bool B, class T, class F> using conditional_t = typename conditional<B, T, F>::type;

template <class T> struct $(type_identity remove_const remove_volatile remove_reference remove_pointer) { typedef T type; };
template <class T> struct $(remove_extent remove_all_extents make_signed make_unsigned) { typedef T type; };
template <class T> struct remove_const<const T> { typedef T type; };
template <class T> struct remove_volatile<volatile T> { typedef T type; };
template <class T> struct remove_reference<T $(& &&)> { typedef T type; };
template <class T> struct remove_pointer<T *$(,const)> { typedef T type; };
template <class T> struct remove_extent<T[]> { typedef T type; };
template <class T, size_t N> struct remove_extent<T[N]> { typedef T type; };
template <class T> struct remove_all_extents<T[]> { typedef typename remove_all_extents<T>::type type; };
template <class T, size_t N> struct remove_all_extents<T[N]> { typedef typename remove_all_extents<T>::type type; };
template <class T> struct remove_cv { typedef typename remove_const<typename remove_volatile<T>::type>::type type; };
template <class T> struct remove_cvref { typedef typename remove_cv<typename remove_reference<T>::type>::type type; };
#for N R in const, const T; volatile, volatile T; cv, const volatile T; lvalue_reference, T &; rvalue_reference, T &&; \
  pointer, typename remove_reference<T>::type *
template <class T> struct add_$N { typedef $R type; };
#end
template <class T> struct decay { typedef typename remove_cv<T>::type type; };
template <class T> struct decay<T $(& &&)> { typedef typename decay<T>::type type; };
template <class T> struct decay<T[]> { typedef T *type; };
template <class T, size_t N> struct decay<T[N]> { typedef T *type; };
template <class R, class... A> struct decay<R(A...)> { typedef R (*type)(A...); };
template <class T> struct underlying_type { typedef __underlying_type(T) type; };
#for T in char; short; int; long; long long
template <> struct make_signed<unsigned $T> { typedef signed $T type; };
template <> struct make_unsigned<signed $T> { typedef unsigned $T type; };
#end
template <> struct make_signed<char> { typedef signed char type; };
template <> struct make_unsigned<char> { typedef unsigned char type; };
#for N in type_identity; remove_const; remove_volatile; remove_cv; remove_cvref; remove_reference; remove_pointer; remove_extent; \
  remove_all_extents; add_const; add_volatile; add_cv; add_lvalue_reference; add_rvalue_reference; add_pointer; decay; underlying_type; \
  make_signed; make_unsigned
template <class T> using $N_t = typename $N<T>::type;
#end
template <class... T> struct common_type {};
template <class T> struct common_type<T> { typedef typename decay<T>::type type; };
template <class A, class B> struct common_type<A, B> { typedef typename decay<decltype(true ? declval<A>() : declval<B>())>::type type; };
template <class A, class B, class C, class... T> struct common_type<A, B, C, T...> : common_type<typename common_type<A, B>::type, C, T...> {};
template <class... T> using common_type_t = typename common_type<T...>::type;
template <class F, class... A> struct invoke_result { typedef decltype(declval<F>()(declval<A>()...)) type; };
template <class F, class... A> using invoke_result_t = typename invoke_result<F, A...>::type;
template <class Call> struct result_of {};
template <class F, class... A> struct result_of<F(A...)> : invoke_result<F, A...> {};
template <size_t Size, size_t Align = 16> struct aligned_storage { struct type { unsigned char __bytes[Size]; }; };

template <class T> struct $(__is_whole __is_real __is_address is_const is_volatile is_array is_function) : false_type {};
template <class T> struct is_$(lvalue_reference rvalue_reference reference) : false_type {};
template <> struct __is_whole<$(bool, char, signed char, unsigned char, wchar_t, char16_t, char32_t, short, unsigned short, int, \
  unsigned, long, unsigned long, long long, unsigned long long)> : true_type {};
template <> struct __is_real<$(float, double, long double)> : true_type {};
template <class T> struct __is_address<T *> : true_type {};
template <class T> struct is_const<const T> : true_type {};
template <class T> struct is_volatile<volatile T> : true_type {};
template <class T> struct is_$(lvalue_reference reference)<T &> : true_type {};
template <class T> struct is_$(rvalue_reference reference)<T &&> : true_type {};
template <class T> struct is_array<T[]> : true_type {};
template <class T, size_t N> struct is_array<T[N]> : true_type {};
template <class R, class... A> struct is_function<R(A...)> : true_type {};
template <class T> struct is_integral : __is_whole<typename remove_cv<T>::type> {};
template <class T> struct is_floating_point : __is_real<typename remove_cv<T>::type> {};
template <class T> struct is_pointer : __is_address<typename remove_cv<T>::type> {};
template <class T> struct is_void : bool_constant<__is_same(const volatile T, const volatile void)> {};
template <class T> struct is_null_pointer : bool_constant<__is_same(const volatile T, const volatile nullptr_t)> {};
template <class T> struct is_arithmetic : bool_constant<(is_integral<T>::value || is_floating_point<T>::value)> {};
template <class T> struct is_fundamental : bool_constant<(is_arithmetic<T>::value || is_void<T>::value || is_null_pointer<T>::value)> {};
template <class T> struct is_scalar : bool_constant<(is_arithmetic<T>::value || is_pointer<T>::value || __is_enum(T))> {};
template <class T, bool = is_integral<T>::value> struct __is_negative : is_floating_point<T> {};
template <class T> struct __is_negative<T, true> : bool_constant<(T(-1) < T(0))> {};
template <class T> struct is_signed : __is_negative<T> {};
template <class T> struct is_unsigned : bool_constant<(is_integral<T>::value && !is_signed<T>::value)> {};
#for N in class; enum; union; trivially_copyable; pod; empty; polymorphic
template <class T> struct is_$N : bool_constant<__is_$N(T)> {};
#end
#for N in integral; floating_point; pointer; void; null_pointer; arithmetic; fundamental; scalar; signed; unsigned; const; volatile; array; \
  function; reference; lvalue_reference; rvalue_reference; class; enum; union; trivially_copyable; pod; empty; polymorphic
template <class T> constexpr bool is_$N_v = is_$N<T>::value;
#end
#for N in same; base_of; convertible
template <class A, class B> struct is_$N : bool_constant<__is_$N(A, B)> {};
template <class A, class B> constexpr bool is_$N_v = __is_$N(A, B);
#end
template <class, class F, class... A> struct __takes : false_type {};
template <class F, class... A> struct __takes<void_t<decltype(declval<F>()(declval<A>()...))>, F, A...> : true_type {};
template <class F, class... A> struct is_invocable : __takes<void, F, A...> {};
template <class F, class... A> constexpr bool is_invocable_v = is_invocable<F, A...>::value;
template <class T> struct alignment_of : integral_constant<size_t, alignof(T)> {};
template <class... B> struct conjunction : bool_constant<(B::value && ...)> {};
template <class... B> struct disjunction : bool_constant<(B::value || ...)> {};
template <class B> struct negation : bool_constant<!B::value> {};
#for N in conjunction; disjunction
template <class... B> constexpr bool $N_v = $N<B...>::value;
#end
constexpr bool is_constant_evaluated();

template <class T, T... I> struct integer_sequence { typedef T value_type; static constexpr size_t size() { return sizeof...(I); } };
template <size_t... I> using index_sequence = integer_sequence<size_t, I...>;
template <class T, T N> using make_integer_sequence = __make_integer_seq<integer_sequence, T, N>;
template <size_t N> using make_index_sequence = __make_integer_seq<integer_sequence, size_t, N>;
template <class... T> using index_sequence_for = make_index_sequence<sizeof...(T)>;
template <intmax_t N, intmax_t D = 1> struct ratio { static constexpr intmax_t num = N, den = D; };
#for N D in milli, 1000; micro, 1000000; nano, 1000000000
typedef ratio<1, $D> $N;
#end
}

// In std these are constexpr host functions; libcu++ has them on both sides.
#for M N X in std_traits, std,; libcudacxx, cuda::std, HD
#model $M
#when c++
#space $X
namespace $N {
template <class T> struct numeric_limits {
  static constexpr T $(min max lowest epsilon infinity quiet_NaN signaling_NaN denorm_min round_error)();
};
#for T D L H in char, 7, -128, 127; signed char, 7, -128, 127; unsigned char, 8, 0, 255; short, 15, -32768, 32767; unsigned short, 16, 0, 65535; \
  int, 31, -2147483647 - 1, 2147483647; unsigned, 32, 0, 4294967295U; long, 8 * sizeof 0L - 1, -(long)(~0UL / 2) - 1, ~0UL / 2; \
  unsigned long, 8 * sizeof 0L, 0, ~0UL; long long, 63, -9223372036854775807LL - 1, 9223372036854775807LL; \
  unsigned long long, 64, 0, 18446744073709551615ULL
template <> struct numeric_limits<$T> { static constexpr bool is_specialized = true, is_integer = true, is_signed = $L != 0, has_infinity = false;
  static constexpr int digits = $D; static constexpr $T max() { return $H; }
  static constexpr $T $(min lowest)() { return $L; }
  static constexpr $T $(epsilon infinity quiet_NaN)() { return 0; }
};
#end
#for T D E in float, 24, 6; double, 53, 15
template <> struct numeric_limits<$T> { static constexpr bool is_specialized = true, is_integer = false, is_signed = true, has_infinity = true;
  static constexpr int digits = $D, digits10 = $E;
  static constexpr $T $(min max lowest epsilon infinity quiet_NaN signaling_NaN denorm_min round_error)();
};
#end
}
#end

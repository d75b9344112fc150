// What GCC and Clang declare without any header.
#model builtin
#header (builtin)
#space HD
typedef char *__builtin_va_list;
typedef unsigned __int128 __uint128_t;
void __builtin_va_start(__builtin_va_list, ...);
void __builtin_va_end(__builtin_va_list);
void __builtin_va_copy(__builtin_va_list, __builtin_va_list);
@is("same") long __builtin_expect(long, long);
@is("same") long __builtin_expect_with_probability(long, long, double);
[[noreturn]] void __builtin_$(unreachable trap abort)(void);
void __builtin_debugtrap(void);
void __builtin_assume(int);
void __assume(int);
@is("same") void *__builtin_assume_aligned(const void *, unsigned long, ...);
void __builtin_prefetch(const void *, ...);
void *__builtin_alloca(unsigned long);
void *__builtin_$(return frame)_address(unsigned);
unsigned long __builtin_object_size(const void *, int);
const char *__builtin_$(FILE FUNCTION)(void);
unsigned __builtin_LINE(void);
unsigned long long __builtin_readcyclecounter(void);
#for T S in unsigned,; unsigned long, l; unsigned long long, ll
int __builtin_$(clz ctz popcount parity ffs clrsb)$S($T);
#end
#for T N in unsigned short, 16; unsigned, 32; unsigned long long, 64
$T __builtin_$(bswap bitreverse)$N($T);
$T __builtin_rotate$(left right)$N($T, $T);
#end
void *__builtin_mem$(cpy move)(void *dest, const void *src, unsigned long count);
void *__builtin_memset(void *dest, int value, unsigned long count);
int __builtin_memcmp(const void *, const void *, unsigned long);
unsigned long __builtin_strlen(const char *);
int __builtin_strcmp(const char *, const char *);
@io int __builtin_printf(const char *, ...);
int __builtin_abs(int);
long __builtin_labs(long);
long long __builtin_llabs(long long);
#for T S in float, f; double,; long double, l
$T __builtin_$(inf huge_val)$S(void);
$T __builtin_$(nan nans)$S(const char *);
$T __builtin_$(fabs sqrt cbrt sin cos tan exp exp2 log log2 log10 floor ceil trunc round rint)$S($T);
$T __builtin_$(fmin fmax fmod pow copysign atan2)$S($T, $T);
$T __builtin_fma$S($T, $T, $T);
#end
int __builtin_$(isnan isinf isfinite isnormal signbit)(long double);
double _Complex __builtin_complex(double, double);
int __atomic_$(always is)_lock_free(unsigned long, const volatile void *);
void __sync_synchronize(void);
void __atomic_$(thread signal)_fence(int);

// C has no way to declare a generic function, so there the results are long.
#when c
int __builtin_$(add sub mul)_overflow(long, long, void *);
@atomic long __sync_fetch_and_$(add sub or and xor nand)(volatile void *, ...);
@atomic long __sync_$(add sub or and xor nand)_and_fetch(volatile void *, ...);
@atomic long __sync_$(val_compare_and_swap bool_compare_and_swap lock_test_and_set)(volatile void *, ...);
@atomic long __atomic_fetch_$(add sub or and xor nand)(volatile void *, ...);
@atomic long __atomic_$(add sub or and xor nand)_fetch(volatile void *, ...);
@atomic long __atomic_$(exchange_n compare_exchange compare_exchange_n test_and_set)(volatile void *, ...);
@atomic long __atomic_load_n(const volatile void *, int);
#when c++
constexpr bool __builtin_is_constant_evaluated();
template <class T> @is("same") constexpr T *__builtin_addressof(T &);
template <class T> constexpr T *__builtin_launder(T *);
template <class T> T __builtin_nontemporal_load(const T *);
template <class T, class U> void __builtin_nontemporal_store(U, T *);
template <class A, class B, class T> bool __builtin_$(add sub mul)_overflow(A, B, T *);
template <class T> @atomic T __sync_fetch_and_$(add sub or and xor nand)(volatile T *, ...);
template <class T> @atomic T __sync_$(add sub or and xor nand)_and_fetch(volatile T *, ...);
template <class T> @atomic T __sync_$(val_compare_and_swap lock_test_and_set)(volatile T *, ...);
template <class T> @atomic T __atomic_fetch_$(add sub or and xor nand)(volatile T *, ...);
template <class T> @atomic T __atomic_$(add_fetch sub_fetch or_fetch and_fetch xor_fetch nand_fetch exchange_n)(volatile T *, ...);
template <class T> @atomic T __atomic_load_n(const volatile T *, int);
@atomic bool __sync_bool_compare_and_swap(volatile void *, ...);
@atomic bool __atomic_$(compare_exchange compare_exchange_n test_and_set)(volatile void *, ...);

// Helpers of the other models. __number has members for arithmetic types only.
template <class T> struct @complete __number {};
template <> struct __number<$(bool, char, signed char, unsigned char, short, unsigned short, int, unsigned, long, unsigned long, \
  long long, unsigned long long, float, double, long double)> { typedef double real; typedef bool truth; };
template <class T> struct __same { typedef T type; };
#when
@atomic void __$(sync_lock_release atomic_store atomic_store_n atomic_exchange atomic_clear)(volatile void *, ...);
@atomic void __atomic_load(const volatile void *, void *, int);

// The mathematics of C, with the overloads that C++ and the GPU toolkits add.
#model abs
#space HD
@is("abs") int abs(int);
@is("abs") long labs(long);
@is("abs") long long llabs(long long);
#when c++
#for T in long; long long; float; double; long double
@is("abs") $T abs($T);
#end

#model math
#header math.h tgmath.h fenv.h
#needs abs
#values M_E=2.7182818284590452354 M_LOG2E=1.4426950408889634074 M_LOG10E=0.43429448190325182765 M_LN2=0.69314718055994530942
#values M_LN10=2.30258509299404568402 M_PI=3.14159265358979323846 M_PI_2=1.57079632679489661923 M_PI_4=0.78539816339744830962
#values M_1_PI=0.31830988618379067154 M_2_PI=0.63661977236758134308 M_2_SQRTPI=1.12837916709551257390
#values M_SQRT2=1.41421356237309504880 M_SQRT1_2=0.70710678118654752440 MAXFLOAT=3.40282346638528860e+38F
#values HUGE_VAL=(__builtin_huge_val()) HUGE_VALF=(__builtin_huge_valf()) INFINITY=(__builtin_inff()) NAN=(__builtin_nanf(""))
#values FP_NAN=0 FP_INFINITE=1 FP_ZERO=2 FP_SUBNORMAL=3 FP_NORMAL=4
typedef float float_t;
typedef double double_t;
#space HD
// The last two rows are C++'s overloads of the names without a suffix.
#for T S W in double,,; float, f,; long double, l,; float,, c++; long double,, c++
#when $W
$T $(sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp exp2 exp10 expm1 log log2 log10 log1p logb)$S($T);
@is("floor") $T floor$S($T);
@is("ceil") $T ceil$S($T);
$T $(sqrt cbrt fabs trunc round rint nearbyint erf erfc tgamma lgamma)$S($T);
@is("min") $T fmin$S($T, $T);
@is("max") $T fmax$S($T, $T);
$T $(pow atan2 fmod remainder fdim hypot copysign nextafter)$S($T, $T);
$T fma$S($T, $T, $T);
$T $(ldexp scalbn)$S($T, int);
$T scalbln$S($T, long);
$T frexp$S($T, int *);
$T modf$S($T, $T *);
$T remquo$S($T, $T, int *);
void sincos$S($T, $T *, $T *);
int ilogb$S($T);
long $(lround lrint)$S($T);
long long $(llround llrint)$S($T);
#end
#when
#for T S in double,; float, f
$T nan$S(const char *);
$T $(j0 j1 y0 y1)$S($T);
$T $(jn yn)$S(int, $T);
int finite$S($T);
#end
int $(isnanf isinff)(float);
#when c
int $(isnan isinf isfinite isnormal signbit fpclassify)(long double);
int $(isgreater isgreaterequal isless islessequal islessgreater isunordered)(long double, long double);
#when c++
bool $(isnan isinf isfinite isnormal signbit)($(float, double, long double));
template <class T> typename __number<T>::truth $(isnan isinf isfinite isnormal signbit)(T);
int fpclassify($(float, double, long double));
bool $(isgreater isgreaterequal isless islessequal islessgreater isunordered)(double, double);
template <class T> typename __number<T>::real $(sin cos tan asin acos atan sinh cosh tanh exp exp2 expm1 log log2 log10 log1p)(T);
template <class T> @is("floor") typename __number<T>::real floor(T);
template <class T> @is("ceil") typename __number<T>::real ceil(T);
template <class T> typename __number<T>::real $(sqrt cbrt fabs trunc round rint nearbyint erf erfc tgamma lgamma)(T);
template <class A, class B, class = typename __number<B>::real> typename __number<A>::real \
  $(pow atan2 fmod remainder fdim hypot copysign nextafter)(A, B);
#for F in min; max
template <class A, class B, class = typename __number<B>::real> @is("$F") typename __number<A>::real f$F(A, B);
#end
template <class A, class B, class C, class = typename __number<B>::real> typename __number<A>::real fma(A, B, C);

#model complex
#header complex.h
#needs math
#when c
#values complex=_Complex I=_Complex_I
#define _Complex_I ((float _Complex)__builtin_complex(0.0, 1.0))
#define CMPLX$(,F,L)(x, y) __builtin_complex(x, y)
#when
#for T S in double,; float, f; long double, l
$T c$(real imag abs arg)$S($T _Complex);
$T _Complex c$(onj proj exp log sqrt sin cos tan asin acos atan sinh cosh tanh)$S($T _Complex);
$T _Complex cpow$S($T _Complex, $T _Complex);
#end

// The vector types. CUDA's are plain structs; HIP's are one template, with operators.
#model vectors
#header vector_types.h vector_functions.h hip/hip_vector_types.h
#space HD
#for N T B C in char, signed char, 2, 4; uchar, unsigned char, 2, 4; short, short, 4, 8; ushort, unsigned short, 4, 8; \
  int, int, 8, 16; uint, unsigned, 8, 16; float, float, 8, 16; long, long, 16, 16; ulong, unsigned long, 16, 16; \
  longlong, long long, 16, 16; ulonglong, unsigned long long, 16, 16; double, double, 16, 16
#when nohip
typedef struct @complete $N1 { $T x; } $N1;
typedef struct @complete __attribute__((aligned($B))) $N2 { $T x, y; } $N2;
typedef struct @complete $N3 { $T x, y, z; } $N3;
typedef struct @complete __attribute__((aligned($C))) $N4 { $T x, y, z, w; } $N4;
#when hip
#for R in 1; 2; 3; 4
typedef HIP_vector_type<$T, $R> $N$R;
#end
#when
@is("fields") $N1 make_$N1($T x);
@is("fields") $N2 make_$N2($T x, $T y);
@is("fields") $N3 make_$N3($T x, $T y, $T z);
@is("fields") $N4 make_$N4($T x, $T y, $T z, $T w);
#end

#when c
typedef struct dim3 { unsigned x, y, z; } dim3;
#when c++
struct @complete dim3 {
  unsigned x, y, z;
  @is("fields") constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  @is("fields") constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  @is("fields") constexpr operator uint3() const;
};

#when hip
template <class T, unsigned N> struct HIP_vector_type;
template <class T> struct @sized HIP_vector_type<T, 1> { T x; typedef T value_type; HIP_vector_type() = default; constexpr HIP_vector_type(T x); };
template <class T> struct @sized HIP_vector_type<T, 2> { T x, y; typedef T value_type; HIP_vector_type() = default;
  constexpr explicit HIP_vector_type(T all); constexpr HIP_vector_type(T x, T y); };
template <class T> struct @sized HIP_vector_type<T, 3> { T x, y, z; typedef T value_type; HIP_vector_type() = default;
  constexpr explicit HIP_vector_type(T all); constexpr HIP_vector_type(T x, T y, T z); };
template <class T> struct @sized HIP_vector_type<T, 4> { T x, y, z, w; typedef T value_type; HIP_vector_type() = default;
  constexpr explicit HIP_vector_type(T all); constexpr HIP_vector_type(T x, T y, T z, T w); };
#for O in +; -; *; /; %; &; |; ^
template <class T, unsigned N> HIP_vector_type<T, N> operator$O(const HIP_vector_type<T, N> &, const HIP_vector_type<T, N> &);
template <class T, unsigned N> HIP_vector_type<T, N> operator$O(const HIP_vector_type<T, N> &, typename __same<T>::type);
template <class T, unsigned N> HIP_vector_type<T, N> operator$O(typename __same<T>::type, const HIP_vector_type<T, N> &);
template <class T, unsigned N> HIP_vector_type<T, N> &operator$O=(HIP_vector_type<T, N> &, const HIP_vector_type<T, N> &);
template <class T, unsigned N> HIP_vector_type<T, N> &operator$O=(HIP_vector_type<T, N> &, typename __same<T>::type);
#end
template <class T, unsigned N> HIP_vector_type<T, N> operator-(const HIP_vector_type<T, N> &);
template <class T, unsigned N> bool operator$(== !=)(const HIP_vector_type<T, N> &, const HIP_vector_type<T, N> &);

#for P H in cu, cuComplex.h; hip, hip/hip_complex.h
#model $P_complex
#header $H
#needs vectors math
#space HD
typedef float2 $PFloatComplex, $PComplex;
typedef double2 $PDoubleComplex;
$PComplex make_$PComplex(float, float);
#for T K S in float, Float, f; double, Double,
$P$KComplex make_$P$KComplex($T, $T);
$T $PC$(real imag abs)$S($P$KComplex);
$P$KComplex $PConj$S($P$KComplex);
$P$KComplex $PC$(add sub mul div)$S($P$KComplex, $P$KComplex);
$P$KComplex $PCfma$S($P$KComplex, $P$KComplex, $P$KComplex);
#end
$PDoubleComplex $PComplexFloatToDouble($PFloatComplex);
$PFloatComplex $PComplexDoubleToFloat($PDoubleComplex);
#end

#for P H in CUDART, math_constants.h; HIP, hip/hip_math_constants.h
#model $P_constants
#header $H
#values $P_INF_F=(__builtin_inff()) $P_NAN_F=(__builtin_nanf("")) $P_INF=(__builtin_inf()) $P_NAN=(__builtin_nan(""))
#values $P_PI_F=3.141592654f $P_PIO2_F=1.570796327f $P_PIO4_F=0.785398163f $P_PI=3.1415926535897931 $P_ZERO_F=0.0f $P_ONE_F=1.0f
#values $P_SQRT_HALF_F=0.707106781f $P_SQRT_TWO_F=1.414213562f $P_L2E_F=1.442695041f $P_LN2_F=0.693147181f $P_MAX_NORMAL_F=3.402823466e38f
#end

// The 16-bit and 8-bit floating types. Recent toolkits offer most of this on the host too.
#model half
#header cuda_fp16.h cuda_fp16.hpp hip/hip_fp16.h
#needs vectors
#values __CUDA_FP16_TYPES_EXIST__=1
typedef struct { unsigned short x; } __half_raw;
typedef struct { unsigned short x, y; } __half2_raw;
#when c
typedef struct { unsigned short __x; } __half;
typedef struct { __half x, y; } __half2;
#when
typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;

#model bfloat16
#header cuda_bf16.h cuda_bf16.hpp hip/hip_bf16.h hip/hip_bfloat16.h
#needs half
#values __CUDA_BF16_TYPES_EXIST__=1
typedef struct { unsigned short x; } __nv_bfloat16_raw;
typedef struct { unsigned short x, y; } __nv_bfloat162_raw;
#when c++
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
#when hip
typedef __nv_bfloat16 __hip_bfloat16, hip_bfloat16;
typedef __nv_bfloat162 __hip_bfloat162;

// H is the scalar type and V the pair; in function names they are spelled N and N2.
#for N H V in half, __half, __half2; bfloat16, __nv_bfloat16, __nv_bfloat162
#model $N
#when c++
#space HD
struct @sized $H {
  unsigned short __x;
  $H() = default;
  $H($(float, double, short, unsigned short, int, unsigned, long, unsigned long, long long, unsigned long long, const $H_raw &));
  $H &operator=($(float, double, short, unsigned short, int, unsigned, long long, unsigned long long));
  operator $(float, signed char, unsigned char, char, short, unsigned short, int, unsigned, long, unsigned long)() const;
  operator $(long long, unsigned long long, bool, $H_raw)() const;
};
struct @sized alignas(4) $V { $H x, y; $V() = default; constexpr $V(const $H &x, const $H &y); $V(const $V_raw &); operator $V_raw() const; };
#for T in $H; $V
$T operator$(+ - * /)(const $T &, const $T &);
$T &operator$(+= -= *= /=)($T &, const $T &);
$T operator$(+ -)(const $T &);
bool operator$(== != < > <= >=)(const $T &, const $T &);
#end
$H __float2$N$(,_rn,_rz,_ru,_rd)(float);
$H __double2$N(double);
float __$N2float($H);
$V __float2$N2_rn(float);
$V __floats2$N2_rn(float, float);
$V __float22$N2_rn(float2);
float2 __$N22float2($V);
float __$(low high)2float($V);
$H __$(low high)2$N($V);
$V __$(low high)2$N2($V);
$V __$(lows highs)2$N2($V, $V);
$V __lowhigh2highlow($V);
$V __$N2$N2($H);
$V $(__halves2 make_)$N2($H, $H);
#for I T in short, short; ushort, unsigned short; int, int; uint, unsigned; ll, long long; ull, unsigned long long
$T __$N2$I_$(rn rz ru rd)($H);
$H __$I2$N_$(rn rz ru rd)($T);
#end
#for I T in short, short; ushort, unsigned short
$T __$N_as_$I($H);
$H __$I_as_$N($T);
#end
#for T S in $H,; $V, 2
$T __h$(add sub mul)$S$(,_rn,_sat)($T, $T);
$T __h$(max min)$S$(,_nan)($T, $T);
$T __h$(abs neg)$S($T);
DEV $T __hfma$S$(,_sat,_relu)($T, $T, $T);
DEV $T h$S$(sin cos tanh tanh_approx exp exp2 exp10 log log2 log10 sqrt rsqrt rcp floor ceil trunc rint)($T);
@atomic DEV $T $(atomicAdd unsafeAtomicAdd)($T *address, $T value);
@warp DEV $T __shfl$(,_up,_down,_xor)($T value, int lane, int width = warpSize);
#for W M in nohip, unsigned; hip, unsigned long long
#when c++ $W
@warp DEV $T __shfl$(,_up,_down,_xor)_sync($M mask, $T value, int lane, int width = warpSize);
#end
#when c++
#end
$H __hdiv($H, $H);
$V __h2div($V, $V);
bool __h$(eq ne lt le gt ge)$(,u)($H, $H);
$V __h$(eq ne lt le gt ge)$(,u)2($V, $V);
unsigned __h$(eq ne lt le gt ge)2_mask($V, $V);
bool __hb$(eq ne lt le gt ge)2($V, $V);
bool __hisnan($H);
int __hisinf($H);
$V __hisnan2($V);
#end

#for P H in nv, cuda_fp8.h cuda_fp6.h cuda_fp4.h; hip, hip/hip_fp8.h
#model $P_fp8
#header $H
#needs bfloat16
#when c++
#space HD
typedef unsigned char __$P_fp$(8 4 4x2)_storage_t;
typedef unsigned short __$P_fp8x2_storage_t;
#for F in fp8_e4m3; fp8_e5m2; fp8_e8m0; fp4_e2m1
struct __$P_$F { unsigned char __x; __$P_$F() = default;
  explicit __$P_$F($(float, double, int, __half, __nv_bfloat16));
  explicit operator $(float double int __half __nv_bfloat16)() const;
};
#end
#end

#model hip_fp8
typedef enum __hip_saturation_t { __HIP_NOSAT, __HIP_SATFINITE } __hip_saturation_t;
typedef enum __hip_fp8_interpretation_t { __HIP_E4M3, __HIP_E5M2, __HIP_E4M3_FNUZ, __HIP_E5M2_FNUZ } __hip_fp8_interpretation_t;
#when c++
HD __hip_fp8_storage_t __hip_cvt_float_to_fp8(float, __hip_saturation_t, __hip_fp8_interpretation_t);
HD __half_raw __hip_cvt_fp8_to_halfraw(__hip_fp8_storage_t, __hip_fp8_interpretation_t);

#model nv_fp8
typedef enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;
typedef enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 } __nv_fp8_interpretation_t;
#when c++
HD __nv_fp8_storage_t __nv_cvt_float_to_fp8(float, __nv_saturation_t, __nv_fp8_interpretation_t);
HD __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t, __nv_fp8_interpretation_t);
HD __nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t);

// Tensor cores.
#for N H in nvcuda::wmma, mma.h; rocwmma, rocwmma/rocwmma.hpp
#model $N
#header $H
#needs bfloat16
#when gpu
#space DEV
namespace $N {
struct $(matrix_a matrix_b accumulator row_major col_major) {};
enum layout_t { mem_row_major, mem_col_major };
namespace precision {
struct tf32 {};
}
template <class T> struct __storage { typedef T type; };
template <> struct __storage<precision::tf32> { typedef float type; };
template <class Use, int M, int N, int K, class T, class Layout = void> struct fragment {
  typedef typename __storage<T>::type element_type;
  element_type x[8];
  static const int num_elements, num_storage_elements;
};
template <class F, class T> void fill_fragment(F &, const T &);
template <class F, class T> void load_matrix_sync(F &, const T *, unsigned, layout_t = mem_row_major);
template <class F, class T> void store_matrix_sync(T *, const F &, unsigned, layout_t = mem_row_major);
template <class D, class A, class B, class C> void mma_sync(D &, const A &, const B &, const C &, bool = false);
float __float_to_tf32(float);
}
#end

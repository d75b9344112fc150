// What device code can use in both CUDA and HIP without including anything.
#model device
#needs math stdio assert
#when gpu
#for T V P in uint3, threadIdx, thread; uint3, blockIdx, block; dim3, blockDim, block_size; dim3, gridDim, grid_size
@index("$P") extern DEV const $T $V;
#end
@index("warp_size") extern DEV const int warpSize = WARP_SIZE;

#space HD
#for T in int; unsigned; long; unsigned long; long long; unsigned long long; float; double
@is("min") $T min($T, $T);
@is("max") $T max($T, $T);
#end
#for R A in unsigned, int; unsigned long, long; unsigned long long, long long; double, float
@is("min") $R min($R, $A);
@is("max") $R max($R, $A);
@is("min") $R min($A, $R);
@is("max") $R max($A, $R);
#end
#for F in min; max
@is("$F") unsigned u$F(unsigned, unsigned);
@is("$F") long long ll$F(long long, long long);
@is("$F") unsigned long long ull$F(unsigned long long, unsigned long long);
#end
#for T S in double,; float, f; float,
$T $(rsqrt rcbrt sinpi cospi erfinv erfcinv erfcx normcdf normcdfinv cyl_bessel_i0 cyl_bessel_i1)$S($T);
void sincospi$S($T, $T *, $T *);
#end
#for T S in double,; float, f
$T rhypot$S($T, $T);
$T $(norm3d rnorm3d)$S($T, $T, $T);
$T $(norm4d rnorm4d)$S($T, $T, $T, $T);
$T $(norm rnorm)$S(int, const $T *);
#end
float fdividef(float, float);

#space DEV
@barrier("block") void __syncthreads();
@barrier("block") int __syncthreads_$(count and or)(int predicate);
void __threadfence$(,_block,_system)();
[[noreturn]] void __trap();
void __brkpt();
void __nanosleep(unsigned);
HD void __prof_trigger(int);
long long clock64();
unsigned __is$(Global Shared Constant Local)(const void *);
size_t __cvta_generic_to_$(shared global constant local)(const void *);
void *__cvta_$(shared global constant local)_to_generic(size_t);

// Warp functions. A mask has one bit for each lane: 32 in CUDA, up to 64 in HIP.
#for W M D in nohip, unsigned, 32; hip, unsigned long long, warpSize
#when gpu $W
@warp @barrier void __syncwarp($M mask = -1);
$M __activemask();
@warp("votes") $M __ballot(int predicate);
@warp("votes") $M __ballot_sync($M mask, int predicate);
@warp("votes") int __$(all any)(int predicate);
@warp("votes") int __$(all any uni)_sync($M mask, int predicate);
template <class T> @warp $M __match_any(T value);
template <class T> @warp $M __match_any_sync($M mask, T value);
template <class T> @warp $M __match_all(T value, int *predicate);
template <class T> @warp $M __match_all_sync($M mask, T value, int *predicate);
#for T in int; unsigned
@warp("votes") $T __reduce_$(add min max and or xor)_sync($M mask, $T value);
#end
#for T in int; unsigned; long; unsigned long; long long; unsigned long long; float; double
@warp("broadcasts") $T __shfl($T value, int lane, int width = $D);
@warp("moves") $T __shfl_$(up down xor)($T value, int lane, int width = $D);
@warp("broadcasts") $T __shfl_sync($M mask, $T value, int lane, int width = $D);
@warp("moves") $T __shfl_$(up down xor)_sync($M mask, $T value, int lane, int width = $D);
#end
#end
#when gpu

#for S in ; _block; _system
#for T in int; unsigned; unsigned long; long long; unsigned long long; float; double
@atomic $T atomic$(Add Sub Min Max)$S($T *address, $T value);
@atomic("exchange") $T atomicExch$S($T *address, $T value);
@atomic("compare") $T atomicCAS$S($T *address, $T compare, $T value);
#end
#for T in int; unsigned; unsigned long; long long; unsigned long long
@atomic $T atomic$(And Or Xor)$S($T *address, $T value);
#end
@atomic unsigned atomic$(Inc Dec)$S(unsigned *address, unsigned value);
#end
@atomic("compare") unsigned short atomicCAS(unsigned short *address, unsigned short compare, unsigned short value);
@atomic float2 atomicAdd(float2 *address, float2 value);
@atomic float4 atomicAdd(float4 *address, float4 value);

template <class T> @is("load") T __ld$(g ca cg cs)(const T *);
template <class T> T __ld$(lu cv)(const T *);
template <class T> void __st$(wb cg cs wt)(T *, typename __same<T>::type);

// Arithmetic intrinsics.
// The C library has functions of these names too, which Clang sees as overloads for the host.
#for W X in noclang, DEV; clang, HD
#when gpu $W
$X float __$(sinf cosf tanf tanhf expf exp10f logf log2f log10f)(float);
$X float __powf(float, float);
$X void __sincosf(float, float *, float *);
#end
#when gpu
float __$(saturatef frsqrt_rn)(float);
float __fdividef(float, float);
#for R in rn; rz; ru; rd
float __f$(add sub mul div)_$R(float, float);
float __f$(rcp sqrt)_$R(float);
float __fmaf$(,_ieee)_$R(float, float, float);
double __d$(add sub mul div)_$R(double, double);
double __d$(rcp sqrt)_$R(double);
double __fma_$R(double, double, double);
float __double2float_$R(double);
#for N T in int, int; uint, unsigned; ll, long long; ull, unsigned long long
#for F in float; double
$T __$F2$N_$R($F);
$F __$N2$F_$R($T);
#end
#end
#end
#for N T F in int, int, float; uint, unsigned, float; longlong, long long, double
$T __$F_as_$N($F);
$F __$N_as_$F($T);
#end
int __double2$(hi lo)int(double);
double __hiloint2double(int, int);
int __$(clz ffs)(int);
int __$(clz ffs)ll(long long);
int __popc(unsigned);
int __popcll(unsigned long long);
unsigned __brev(unsigned);
unsigned long long __brevll(unsigned long long);
unsigned __fns(unsigned, unsigned, int);
unsigned __$(byte_perm usad funnelshift_l funnelshift_lc funnelshift_r funnelshift_rc)(unsigned, unsigned, unsigned);
unsigned __sad(int, int, unsigned);
@is("product") int __mul24(int, int);
@is("product") unsigned __umul24(unsigned, unsigned);
int __$(mulhi hadd rhadd)(int, int);
unsigned __$(umulhi uhadd urhadd)(unsigned, unsigned);
long long __mul64hi(long long, long long);
unsigned long long __umul64hi(unsigned long long, unsigned long long);
#for T V in int, char4; unsigned, uchar4
$T __$(dp4a dp2a_lo dp2a_hi)($T, $T, $T);
$T __dp4a($V, $V, $T);
#end
unsigned __v$(abs absss neg negss)$(2 4)(unsigned);
unsigned __v$(add addss addus sub subss subus avgs avgu absdiffs absdiffu maxs maxu mins minu sads sadu haddu)$(2 4)(unsigned, unsigned);
unsigned __v$(cmp set)$(eq ne ges geu gts gtu les leu lts ltu)$(2 4)(unsigned, unsigned);
#for T S in int, s32; unsigned, u32; unsigned, s16x2; unsigned, u16x2
HD $T __vi$(min max)_$S_relu($T, $T);
HD $T __vi$(min3 max3 addmin addmax)_$S$(,_relu)($T, $T, $T);
HD $T __vib$(min max)_$S($T, $T, bool *, ...);
#end
HD int __$(isnan isinf finite signbit)$(,f)(double);
template <class T> @atomic T __nv_atomic_$(fetch_add fetch_sub fetch_and fetch_or fetch_xor fetch_min fetch_max exchange_n)(T *, ...);
template <class T> @atomic T __nv_atomic_load_n(const T *, ...);
template <class T> @atomic void __nv_atomic_store_n(T *, ...);

// Textures and surfaces. Their coordinates are not modelled.
template <class T, int Dimensions = 1, int Mode = 0> struct texture { int normalized, filterMode, addressMode[3]; };
template <class T, int Dimensions = 1> struct surface {};
#for F in tex1Dfetch; tex1D; tex2D; tex3D; tex1DLayered; tex2DLayered; texCubemap; texCubemapLayered; tex1DLod; tex2DLod; tex3DLod; \
  tex2DLayeredLod; tex2DGrad; tex2Dgather; surf1Dread; surf2Dread; surf3Dread; surf2DLayeredread
template <class T> T $F(unsigned long long object, ...);
template <class T> void $F(T *result, unsigned long long object, ...);
#end
template <class T, int Dimensions> T $(tex1Dfetch tex1D tex2D tex3D tex2DLayered)(const texture<T, Dimensions, 0> &, ...);
template <class T> void surf$(1D 2D 3D 1DLayered 2DLayered Cubemap)write(T value, unsigned long long object, ...);

// What only HIP has.
#model amd
#when gpu
#space DEV
#values __HIP_MEMORY_SCOPE_SINGLETHREAD=1 __HIP_MEMORY_SCOPE_WAVEFRONT=2 __HIP_MEMORY_SCOPE_WORKGROUP=3 __HIP_MEMORY_SCOPE_AGENT=4
#values __HIP_MEMORY_SCOPE_SYSTEM=5
@is("lane") unsigned __lane_id();
unsigned __smid();
unsigned long long __lanemask_$(lt gt eq)();
long long wall_clock64();
unsigned __bitextract_u32(unsigned, unsigned, unsigned);
#for T in float; double
@atomic $T $(unsafe safe)Atomic$(Add Min Max)($T *address, $T value);
#end
@atomic void atomicAddNoRet(float *address, float value);
template <class T> @atomic T __hip_atomic_$(fetch_add fetch_and fetch_or fetch_xor fetch_min fetch_max exchange)(T *, ...);
template <class T> @atomic T __hip_atomic_load(const T *, ...);
template <class T> @atomic void __hip_atomic_store(T *, ...);
template <class T> @atomic bool __hip_atomic_compare_exchange_$(weak strong)(T *, ...);
#word @waits_somehow
@barrier void __builtin_amdgcn_$(s_barrier wave_barrier)();
void __builtin_amdgcn_$(fence s_sleep s_waitcnt s_setprio sched_barrier)(...);
int __builtin_amdgcn_$(readfirstlane readlane ds_bpermute ds_permute ds_swizzle mov_dpp update_dpp sdot4 sudot4 perm)(...);
int __hip_$(move_dpp ds_swizzle ds_bpermute ds_permute)(...);
unsigned __builtin_amdgcn_$(mbcnt_lo mbcnt_hi wavefrontsize)(...);
#word
float __builtin_amdgcn_$(rcpf rsqf sqrtf exp2f logf)(float);
// The overloads of min and max for mixed types are a template there.
template <class T> @is("min") HD T min(T, T);
template <class T> @is("max") HD T max(T, T);

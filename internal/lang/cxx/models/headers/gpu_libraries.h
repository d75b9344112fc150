// BLAS, random numbers, FFT and collectives, for CUDA and for HIP.
#for P U R C in cu, CU, cuda, cublas_v2.h cublas_api.h cublas.h; hip, HIP, hip, hipblas.h hipblas/hipblas.h
#model $Pblas
#word @queues
#header $C
#needs $R_runtime $P_complex bfloat16
typedef struct $PblasContext *$PblasHandle_t;
typedef enum { $UBLAS_STATUS_SUCCESS,
  $UBLAS_STATUS_$(NOT_INITIALIZED ALLOC_FAILED INVALID_VALUE ARCH_MISMATCH MAPPING_ERROR EXECUTION_FAILED INTERNAL_ERROR NOT_SUPPORTED),
} $PblasStatus_t;
typedef enum { $UBLAS_OP_N, $UBLAS_OP_T, $UBLAS_OP_C } $PblasOperation_t;
typedef enum { $UBLAS_FILL_MODE_LOWER, $UBLAS_FILL_MODE_UPPER } $PblasFillMode_t;
typedef enum { $UBLAS_DIAG_NON_UNIT, $UBLAS_DIAG_UNIT } $PblasDiagType_t;
typedef enum { $UBLAS_SIDE_LEFT, $UBLAS_SIDE_RIGHT } $PblasSideMode_t;
typedef enum { $UBLAS_POINTER_MODE_HOST, $UBLAS_POINTER_MODE_DEVICE } $PblasPointerMode_t;
typedef enum { $UBLAS_DEFAULT_MATH, $UBLAS_TENSOR_OP_MATH, $UBLAS_PEDANTIC_MATH, $UBLAS_TF32_TENSOR_OP_MATH } $PblasMath_t;
typedef enum { $UBLAS_GEMM_DEFAULT = -1, $UBLAS_GEMM_DEFAULT_TENSOR_OP = 99 } $PblasGemmAlgo_t;
typedef enum {
  $UBLAS_COMPUTE_$(16F 32F 32F_FAST_16F 32F_FAST_16BF 32F_FAST_TF32 64F 32I),
} $PblasComputeType_t;
const char *$Pblas$(GetStatusString GetStatusName StatusToString)($PblasStatus_t);
$PblasStatus_t $PblasCreate($PblasHandle_t *);
$PblasStatus_t $PblasDestroy($PblasHandle_t);
$PblasStatus_t $PblasSetStream($PblasHandle_t, $RStream_t stream);
$PblasStatus_t $PblasGetStream($PblasHandle_t, $RStream_t *stream);
$PblasStatus_t $PblasSetMathMode($PblasHandle_t, $PblasMath_t);
$PblasStatus_t $PblasSetPointerMode($PblasHandle_t, $PblasPointerMode_t);
$PblasStatus_t $Pblas$(Set Get)Vector(int n, int size, const void *src, int, void *dst, int);
$PblasStatus_t $Pblas$(Set Get)Matrix(int rows, int columns, int size, const void *src, int, void *dst, int);
$PblasStatus_t $PblasGemm$(,Batched,StridedBatched)Ex($PblasHandle_t, $PblasOperation_t, $PblasOperation_t, int m, int n, int k, ...);
#for L T in S, float; D, double; C, $PComplex; Z, $PDoubleComplex
$PblasStatus_t $Pblas$Laxpy($PblasHandle_t, int n, const $T *alpha, const $T *x, int, $T *y, int);
$PblasStatus_t $Pblas$Lscal($PblasHandle_t, int n, const $T *alpha, $T *x, int);
$PblasStatus_t $Pblas$Lcopy($PblasHandle_t, int n, const $T *x, int, $T *y, int);
$PblasStatus_t $Pblas$Lgemv($PblasHandle_t, $PblasOperation_t, int m, int n, const $T *, const $T *a, int, const $T *x, int, const $T *, $T *y, int);
$PblasStatus_t $Pblas$L$(geam gemmBatched gemmStridedBatched)($PblasHandle_t, $PblasOperation_t, $PblasOperation_t, int m, int n, ...);
$PblasStatus_t $Pblas$L$(trsm trsmBatched syrk ger getrfBatched getriBatched)($PblasHandle_t, ...);
#end
#for L T in H, __half; S, float; D, double; C, $PComplex; Z, $PDoubleComplex
$PblasStatus_t $Pblas$Lgemm($PblasHandle_t, $PblasOperation_t, $PblasOperation_t, int m, int n, int k, const $T *alpha, const $T *a, int,
  const $T *b, int, const $T *beta, $T *c, int);
#end
#for L I T in S, s, float; D, d, double
$PblasStatus_t $Pblas$Ldot($PblasHandle_t, int n, const $T *x, int, const $T *y, int, $T *result);
$PblasStatus_t $Pblas$L$(nrm2 asum)($PblasHandle_t, int n, const $T *x, int, $T *result);
$PblasStatus_t $PblasI$Ia$(max min)($PblasHandle_t, int n, const $T *x, int, int *result);
#end
#end

#for P U R H K in cu, CU, cuda, curand.h, curand_kernel.h; hip, HIP, hip, hiprand.h hiprand/hiprand.h, hiprand_kernel.h hiprand/hiprand_kernel.h
#model $Prand
#word @queues
#header $H $K $Prand_$(mtgp32 mtgp32_host mtgp32_kernel mtgp32dc_p_11213 normal uniform philox4x32_x).h
#needs $R_runtime
typedef struct $PrandGenerator *$PrandGenerator_t;
typedef enum $PrandStatus { $URAND_STATUS_SUCCESS } $PrandStatus_t;
typedef enum $PrandRngType {
  $URAND_RNG_$(PSEUDO_DEFAULT PSEUDO_XORWOW PSEUDO_MRG32K3A PSEUDO_MTGP32 PSEUDO_MT19937 PSEUDO_PHILOX4_32_10 QUASI_DEFAULT QUASI_SOBOL32),
} $PrandRngType_t;
$PrandStatus_t $PrandCreateGenerator$(,Host)($PrandGenerator_t *, $PrandRngType_t);
$PrandStatus_t $PrandDestroyGenerator($PrandGenerator_t);
$PrandStatus_t $PrandSetStream($PrandGenerator_t, $RStream_t stream);
$PrandStatus_t $PrandSet$(PseudoRandomGeneratorSeed GeneratorOffset)($PrandGenerator_t, unsigned long long);
$PrandStatus_t $PrandGenerate($PrandGenerator_t, unsigned *, size_t);
#for T S in float,; double, Double
$PrandStatus_t $PrandGenerateUniform$S($PrandGenerator_t, $T *, size_t);
$PrandStatus_t $PrandGenerate$(,Log)Normal$S($PrandGenerator_t, $T *, size_t, $T, $T);
#end
#for S in XORWOW; Philox4_32_10; MRG32k3a; Mtgp32; Sobol32; Sobol64; ScrambledSobol32; ScrambledSobol64
typedef struct $PrandState$S { unsigned __words[12]; } $PrandState$S, $PrandState$S_t;
#end
typedef $PrandStateXORWOW $PrandState, $PrandState_t;
typedef unsigned $PrandDirectionVectors32_t[32];
typedef unsigned long long $PrandDirectionVectors64_t[64];
#when gpu
// A project can redefine the libraries' qualifiers, so these are let through on the host.
#space HD
#word
template <class Seed, class State> void $Prand_init(Seed seed, unsigned long long sequence, unsigned long long offset, State *state);
template <class Vector, class State> void $Prand_init(Vector *, unsigned long long offset, State *state);
template <class State> void skipahead$(,_sequence)(unsigned long long, State *state);
#for F T in , unsigned; 4, uint4; _uniform, float; _normal, float; _uniform_double, double; _normal_double, double; _normal2, float2; \
  _uniform4, float4; _normal4, float4; _uniform2_double, double2; _normal2_double, double2
template <class State> $T $Prand$F(State *state);
#end
template <class State> float $Prand_log_normal(State *state, float, float);
template <class State> unsigned $Prand_poisson(State *state, double);
#end

#for P U R H in cu, CU, cuda, cufft.h; hip, HIP, hip, hipfft.h hipfft/hipfft.h
#model $Pfft
#word @queues
#header $H
#needs $R_runtime $P_complex
typedef int $PfftHandle;
typedef float $PfftReal;
typedef double $PfftDoubleReal;
typedef $PComplex $PfftComplex;
typedef $PDoubleComplex $PfftDoubleComplex;
typedef enum $PfftResult_t { $UFFT_SUCCESS } $PfftResult;
typedef enum $PfftType_t { $UFFT_R2C, $UFFT_C2R, $UFFT_C2C, $UFFT_D2Z, $UFFT_Z2D, $UFFT_Z2Z } $PfftType;
#values $UFFT_FORWARD=(-1) $UFFT_INVERSE=1 $UFFT_BACKWARD=1
$PfftResult $Pfft$(Create Plan1d Plan2d Plan3d PlanMany)($PfftHandle *, ...);
$PfftResult $PfftExec$(R2C C2R C2C D2Z Z2D Z2Z)($PfftHandle, void *in, void *out, ...);
$PfftResult $PfftSetStream($PfftHandle, $RStream_t stream);
$PfftResult $PfftDestroy($PfftHandle);
#end

#for M R H in nccl, cuda, nccl.h; rccl, hip, rccl.h rccl/rccl.h
#model $M
#word @queues
#header $H
#needs $R_runtime half
typedef struct ncclComm *ncclComm_t;
typedef struct { char internal[128]; } ncclUniqueId;
typedef enum { ncclSuccess, ncclUnhandledCudaError, ncclSystemError, ncclInternalError, ncclInvalidArgument, ncclInvalidUsage } ncclResult_t;
typedef enum { ncclSum, ncclProd, ncclMax, ncclMin, ncclAvg } ncclRedOp_t;
typedef enum {
  nccl$(Int8 Char Uint8 Int32 Int Uint32 Int64 Uint64 Float16 Half Float32 Float Float64 Double Bfloat16),
} ncclDataType_t;
const char *ncclGetErrorString(ncclResult_t);
ncclResult_t ncclGetUniqueId(ncclUniqueId *);
ncclResult_t ncclCommInitRank(ncclComm_t *, int, ncclUniqueId, int);
ncclResult_t ncclCommInitAll(ncclComm_t *, int, const int *);
ncclResult_t ncclComm$(Destroy Abort Finalize)(ncclComm_t);
ncclResult_t ncclComm$(Count UserRank CuDevice)(ncclComm_t, int *);
ncclResult_t ncclGroup$(Start End)(void);
ncclResult_t nccl$(AllReduce ReduceScatter)(const void *send, void *receive, size_t count, ncclDataType_t, ncclRedOp_t, ncclComm_t, $RStream_t stream);
ncclResult_t ncclReduce(const void *send, void *receive, size_t count, ncclDataType_t, ncclRedOp_t, int root, ncclComm_t, $RStream_t stream);
ncclResult_t ncclBroadcast(const void *send, void *receive, size_t count, ncclDataType_t, int root, ncclComm_t, $RStream_t stream);
ncclResult_t ncclAllGather(const void *send, void *receive, size_t count, ncclDataType_t, ncclComm_t, $RStream_t stream);
ncclResult_t ncclSend(const void *send, size_t count, ncclDataType_t, int peer, ncclComm_t, $RStream_t stream);
ncclResult_t nccl$(Recv Bcast)(void *receive, size_t count, ncclDataType_t, int peer, ncclComm_t, $RStream_t stream);
#end

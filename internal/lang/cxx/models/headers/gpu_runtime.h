// The host interfaces of CUDA and HIP, which differ mostly in their prefix.
#model gpu_common
#needs vectors stdint stdlib string time limits
#define __forceinline__ inline
#define __noinline__
#define $(__align__ __builtin_align__)(n) __attribute__((aligned(n)))
#when nogpu
#define $(__host__ __device__ __global__ __shared__ __constant__ __managed__ __grid_constant__)
#define __launch_bounds__(...)

#for P E D in cuda, cudaError, cudaDeviceProp; hip, hipError_t, hipDeviceProp_t
#model $P_runtime
#word @runtime
#needs gpu_common
typedef enum $E { $PSuccess = 0, $PErrorInvalidValue = 1, $PErrorMemoryAllocation = 2, $PErrorInitializationError = 3,
  $PErrorInvalidConfiguration = 9, $PErrorInvalidSymbol = 13, $PErrorInvalidDevicePointer = 17, $PErrorInvalidMemcpyDirection = 21,
  $PErrorInsufficientDriver = 35, $PErrorInvalidDeviceFunction = 98, $PErrorNoDevice = 100, $PErrorInvalidDevice = 101,
  $PErrorNotReady = 600, $PErrorIllegalAddress = 700, $PErrorLaunchOutOfResources = 701, $PErrorPeerAccessAlreadyEnabled = 704,
  $PErrorPeerAccessNotEnabled = 705, $PErrorAssert = 710, $PErrorLaunchFailure = 719, $PErrorNotSupported = 801,
  $PErrorUnknown = 999 } $PError_t;
typedef enum $PMemcpyKind { $PMemcpyHostToHost, $PMemcpyHostToDevice, $PMemcpyDeviceToHost, $PMemcpyDeviceToDevice,
  $PMemcpyDefault } $PMemcpyKind;
typedef enum $PMemoryType { $PMemoryTypeUnregistered, $PMemoryTypeHost, $PMemoryTypeDevice, $PMemoryTypeManaged } $PMemoryType;
typedef enum $PMemoryAdvise { $PMemAdviseSetReadMostly = 1,
  $PMemAdvise$(UnsetReadMostly SetPreferredLocation UnsetPreferredLocation SetAccessedBy UnsetAccessedBy),
} $PMemoryAdvise;
typedef enum $PLimit { $PLimitStackSize, $PLimitPrintfFifoSize, $PLimitMallocHeapSize, $PLimitDevRuntimeSyncDepth,
  $PLimitDevRuntimePendingLaunchCount, $PLimitMaxL2FetchGranularity, $PLimitPersistingL2CacheSize } $PLimit;
typedef enum $PFuncCache { $PFuncCachePreferNone, $PFuncCachePreferShared, $PFuncCachePreferL1, $PFuncCachePreferEqual } $PFuncCache;
typedef enum $PFuncAttribute { $PFuncAttributeMaxDynamicSharedMemorySize = 8, $PFuncAttributePreferredSharedMemoryCarveout } $PFuncAttribute;
typedef enum $PComputeMode { $PComputeModeDefault, $PComputeModeExclusive, $PComputeModeProhibited, $PComputeModeExclusiveProcess } $PComputeMode;
typedef enum $PStreamCaptureMode { $PStreamCaptureModeGlobal, $PStreamCaptureModeThreadLocal, $PStreamCaptureModeRelaxed } $PStreamCaptureMode;
typedef enum $PStreamCaptureStatus { $PStreamCaptureStatusNone, $PStreamCaptureStatusActive } $PStreamCaptureStatus;
#for H in Stream; Event; Graph; GraphExec; GraphNode; MemPool; Array; MipmappedArray; GraphicsResource
typedef struct $P$H *$P$H_t;
#end
struct $P$(Array MipmappedArray GraphicsResource);
typedef const struct $PArray *$PArray_const_t;
typedef void (*$PHostFn_t)(void *);
typedef void (*$PStreamCallback_t)($PStream_t, $PError_t, void *);
#values $PStreamDefault=0 $PStreamNonBlocking=1 $PStreamLegacy=(($PStream_t)1) $PStreamPerThread=(($PStream_t)2)
#values $PEventDefault=0 $PEventBlockingSync=1 $PEventDisableTiming=2 $PEventInterprocess=4 $PCpuDeviceId=(-1)
#values $PHostAllocDefault=0 $PHostAllocPortable=1 $PHostAllocMapped=2 $PHostAllocWriteCombined=4
#values $PHostRegisterDefault=0 $PHostRegisterPortable=1 $PHostRegisterMapped=2 $PMemAttachGlobal=1 $PMemAttachHost=2 $PMemAttachSingle=4
#values $PDeviceScheduleAuto=0 $PDeviceScheduleSpin=1 $PDeviceScheduleYield=2 $PDeviceScheduleBlockingSync=4 $PDeviceMapHost=8
typedef struct $D { char name[256], gcnArchName[256];
  size_t totalGlobalMem, sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor, totalConstMem, memPitch, textureAlignment;
  int major, minor, multiProcessorCount, warpSize, regsPerBlock, regsPerMultiprocessor, maxThreadsPerBlock, maxThreadsPerMultiProcessor;
  int maxThreadsDim[3], maxGridSize[3], maxBlocksPerMultiProcessor, clockRate, memoryClockRate, memoryBusWidth, l2CacheSize, computeMode;
  int integrated, canMapHostMemory, concurrentKernels, asyncEngineCount, deviceOverlap, unifiedAddressing, managedMemory, ECCEnabled;
  int concurrentManagedAccess, pageableMemoryAccess, cooperativeLaunch, kernelExecTimeoutEnabled, pciBusID, pciDeviceID, pciDomainID; } $D;
typedef struct $PFuncAttributes { size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
  int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, maxDynamicSharedSizeBytes; } $PFuncAttributes;
typedef struct $PExtent { size_t width, height, depth; } $PExtent;
typedef struct $PPos { size_t x, y, z; } $PPos;
typedef struct $PPitchedPtr { void *ptr; size_t pitch, xsize, ysize; } $PPitchedPtr;
typedef struct $PMemcpy3DParms { $PArray_t srcArray; $PPos srcPos; $PPitchedPtr srcPtr; $PArray_t dstArray; $PPos dstPos;
  $PPitchedPtr dstPtr; $PExtent extent; $PMemcpyKind kind; } $PMemcpy3DParms;
$PExtent make_$PExtent(size_t, size_t, size_t);
$PPos make_$PPos(size_t, size_t, size_t);
$PPitchedPtr make_$PPitchedPtr(void *, size_t, size_t, size_t);

// What is marked HD may also be called by a kernel, with dynamic parallelism.
HD $PError_t $P$(GetLastError PeekAtLastError DeviceSynchronize)(void);
HD const char *$PGetError$(String Name)($PError_t);
$PError_t $P$(DeviceReset ThreadSynchronize ThreadExit ProfilerStart ProfilerStop)(void);
HD $PError_t $P$(GetDevice GetDeviceCount RuntimeGetVersion)(int *);
$PError_t $PDriverGetVersion(int *);
$PError_t $P$(SetDevice DeviceDisablePeerAccess)(int device);
$PError_t $PSetDeviceFlags(unsigned);
$PError_t $PGetDeviceProperties($D *, int device);
HD $PError_t $PDeviceGetAttribute(int *value, int attribute, int device);
HD $PError_t $PDeviceGetLimit(size_t *, $PLimit);
$PError_t $PDeviceSetLimit($PLimit, size_t);
$PError_t $PDeviceSetCacheConfig($PFuncCache);
$PError_t $PDeviceCanAccessPeer(int *, int, int);
$PError_t $PDeviceEnablePeerAccess(int, unsigned);
$PError_t $PDeviceGetStreamPriorityRange(int *, int *);
$PError_t $PMemGetInfo(size_t *, size_t *);

@allocates("device") HD $PError_t $PMalloc(void **pointer, size_t size);
@allocates("device") $PError_t $PMallocAsync(void **pointer, size_t size, $PStream_t stream);
@allocates("device") $PError_t $PMallocFromPoolAsync(void **pointer, size_t size, $PMemPool_t, $PStream_t stream);
@allocates("device") $PError_t $PMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height);
@allocates("managed") $PError_t $PMallocManaged(void **pointer, size_t size, unsigned flags OR_0);
@allocates("pinned") $PError_t $PMallocHost(void **pointer, size_t size);
@allocates("pinned") $PError_t $PHostAlloc(void **pointer, size_t size, unsigned flags);
$PError_t $PMalloc3D($PPitchedPtr *, $PExtent);
@frees("device") HD $PError_t $PFree(void *pointer);
@frees("device") $PError_t $PFreeAsync(void *pointer, $PStream_t stream);
@frees("pinned") $PError_t $PFreeHost(void *pointer);
$PError_t $PHostRegister(void *pointer, size_t size, unsigned flags);
$PError_t $PHostUnregister(void *pointer);
$PError_t $PHostGetDevicePointer(void **device, void *host, unsigned flags);
$PError_t $PMemAdvise(const void *pointer, size_t count, $PMemoryAdvise, int device);
$PError_t $PMemPrefetchAsync(const void *pointer, size_t count, int device, $PStream_t stream OR_0);
$PError_t $PStreamAttachMemAsync($PStream_t stream, void *pointer, size_t count OR_0, unsigned flags OR_0);

@copies $PError_t $PMemcpy(void *dst, const void *src, size_t count, $PMemcpyKind kind);
@copies HD $PError_t $PMemcpyAsync(void *dst, const void *src, size_t count, $PMemcpyKind kind, $PStream_t stream OR_0);
@copies $PError_t $PMemcpy2D(void *dst, size_t dpitch, const void *src, size_t spitch, size_t width, size_t height, $PMemcpyKind kind);
@copies HD $PError_t $PMemcpy2DAsync(void *dst, size_t dpitch, const void *src, size_t spitch, size_t width, size_t height, $PMemcpyKind kind,
  $PStream_t stream OR_0);
$PError_t $PMemcpy3D(const $PMemcpy3DParms *);
HD $PError_t $PMemcpy3DAsync(const $PMemcpy3DParms *, $PStream_t stream OR_0);
@copies $PError_t $PMemcpyPeer(void *dst, int, const void *src, int, size_t count);
@copies $PError_t $PMemcpyPeerAsync(void *dst, int, const void *src, int, size_t count, $PStream_t stream OR_0);
$PError_t $PMemset(void *dst, int value, size_t count);
HD $PError_t $PMemsetAsync(void *dst, int value, size_t count, $PStream_t stream OR_0);
$PError_t $PMemset2D(void *dst, size_t pitch, int value, size_t width, size_t height);
HD $PError_t $PMemset2DAsync(void *dst, size_t pitch, int value, size_t width, size_t height, $PStream_t stream OR_0);
$PError_t $PMemset3D($PPitchedPtr, int value, $PExtent);

@allocates("handle") $PError_t $PStreamCreate($PStream_t *stream);
@allocates("handle") HD $PError_t $PStreamCreateWithFlags($PStream_t *stream, unsigned flags);
@allocates("handle") $PError_t $PStreamCreateWithPriority($PStream_t *stream, unsigned flags, int);
HD $PError_t $PStreamDestroy($PStream_t stream);
$PError_t $PStreamSynchronize($PStream_t stream);
@asks $PError_t $PStreamQuery($PStream_t stream);
HD $PError_t $PStreamWaitEvent($PStream_t stream, $PEvent_t event, unsigned flags OR_0);
$PError_t $PStreamAddCallback($PStream_t stream, $PStreamCallback_t, void *, unsigned);
$PError_t $PLaunchHostFunc($PStream_t stream, $PHostFn_t, void *);
$PError_t $PStreamBeginCapture($PStream_t stream, $PStreamCaptureMode);
$PError_t $PStreamEndCapture($PStream_t stream, $PGraph_t *);
$PError_t $PStreamIsCapturing($PStream_t stream, $PStreamCaptureStatus *);
@allocates("handle") $PError_t $PEventCreate($PEvent_t *event);
@allocates("handle") HD $PError_t $PEventCreateWithFlags($PEvent_t *event, unsigned flags);
HD $PError_t $PEventRecord($PEvent_t event, $PStream_t stream OR_0);
HD $PError_t $PEventDestroy($PEvent_t event);
$PError_t $PEventSynchronize($PEvent_t event);
@asks $PError_t $PEventQuery($PEvent_t event);
$PError_t $PEventElapsedTime(float *, $PEvent_t, $PEvent_t);
$PError_t $PGraphCreate($PGraph_t *, unsigned);
$PError_t $PGraphInstantiate$(,WithFlags)($PGraphExec_t *, $PGraph_t, ...);
HD $PError_t $PGraphLaunch($PGraphExec_t, $PStream_t stream);
$PError_t $PGraphAdd$(,Kernel,Memcpy,Memset,Host,Empty,ChildGraph,MemAlloc,MemFree)Node($PGraphNode_t *, $PGraph_t, ...);
$PError_t $PGraphics$(Map Unmap)Resources(int count, $PGraphicsResource_t *, $PStream_t stream OR_0);
$PError_t $PGraphicsResourceGetMappedPointer(void **pointer, size_t *size, $PGraphicsResource_t);
$PError_t $PGraphicsUnregisterResource($PGraphicsResource_t);
$PError_t $PGraphDestroy($PGraph_t);
$PError_t $PGraphExecDestroy($PGraphExec_t);

#for W S X Y in c, const void *, ,; c++, const T &, template <class T>, = $PMemcpyDefault
#when $W
$X @copies $PError_t $PMemcpyToSymbol($S symbol, const void *src, size_t count, size_t offset OR_0, $PMemcpyKind kind $Y);
$X @copies $PError_t $PMemcpyFromSymbol(void *dst, $S symbol, size_t count, size_t offset OR_0, $PMemcpyKind kind $Y);
$X @copies $PError_t $PMemcpyToSymbolAsync($S symbol, const void *src, size_t count, size_t offset OR_0, $PMemcpyKind kind $Y, $PStream_t stream OR_0);
$X @copies $PError_t $PMemcpyFromSymbolAsync(void *dst, $S symbol, size_t count, size_t offset OR_0, $PMemcpyKind kind $Y, $PStream_t stream OR_0);
$X $PError_t $PGetSymbolAddress(void **pointer, $S symbol);
$X $PError_t $PGetSymbolSize(size_t *size, $S symbol);
$X @launches $PError_t $PLaunch$(,Cooperative)Kernel($S kernel, dim3 grid, dim3 block, void **args, size_t bytes OR_0, $PStream_t stream OR_0);
$X HD $PError_t $PFuncGetAttributes($PFuncAttributes *, $S kernel);
$X $PError_t $PFuncSetAttribute($S kernel, $PFuncAttribute, int);
$X $PError_t $PFuncSetCacheConfig($S kernel, $PFuncCache);
$X HD $PError_t $POccupancyMaxActiveBlocksPerMultiprocessor(int *, $S kernel, int, size_t);
$X HD $PError_t $POccupancyMaxPotentialBlockSize(int *, int *, $S kernel, size_t bytes OR_0, int limit OR_0);
#end
#when c++
template <class T> @allocates("device") HD $PError_t $PMalloc(T **pointer, size_t size);
template <class T> @allocates("device") $PError_t $PMallocAsync(T **pointer, size_t size, $PStream_t stream);
template <class T> @allocates("device") $PError_t $PMallocPitch(T **pointer, size_t *pitch, size_t width, size_t height);
template <class T> @allocates("managed") $PError_t $PMallocManaged(T **pointer, size_t size, unsigned flags = 1);
template <class T> @allocates("pinned") $PError_t $P$(MallocHost HostAlloc)(T **pointer, size_t size, unsigned flags = 0);
template <class T> $PError_t $PHostGetDevicePointer(T **device, void *host, unsigned flags);
@allocates("handle") $PError_t $PEventCreate($PEvent_t *event, unsigned flags);
#when

// Arrays, textures and surfaces.
typedef unsigned long long $P$(Texture Surface)Object_t;
typedef enum $PChannelFormatKind { $PChannelFormatKindSigned, $PChannelFormatKindUnsigned, $PChannelFormatKindFloat } $PChannelFormatKind;
typedef enum $PResourceType { $PResourceTypeArray, $PResourceTypeMipmappedArray, $PResourceTypeLinear, $PResourceTypePitch2D } $PResourceType;
typedef enum $PTextureAddressMode { $PAddressModeWrap, $PAddressModeClamp, $PAddressModeMirror, $PAddressModeBorder } $PTextureAddressMode;
typedef enum $PTextureFilterMode { $PFilterModePoint, $PFilterModeLinear } $PTextureFilterMode;
typedef enum $PTextureReadMode { $PReadModeElementType, $PReadModeNormalizedFloat } $PTextureReadMode;
typedef enum $PSurfaceBoundaryMode { $PBoundaryModeZero, $PBoundaryModeClamp, $PBoundaryModeTrap } $PSurfaceBoundaryMode;
#values $PArrayDefault=0 $PArrayLayered=1 $PArraySurfaceLoadStore=2 $PArrayCubemap=4 $PTextureType1D=1 $PTextureType2D=2 $PTextureType3D=3
typedef struct $PChannelFormatDesc { int x, y, z, w; $PChannelFormatKind f; } $PChannelFormatDesc;
typedef struct $PResourceDesc { $PResourceType resType; union { struct { $PArray_t array; } array; struct { $PMipmappedArray_t mipmap; } mipmap;
  struct { void *devPtr; $PChannelFormatDesc desc; size_t sizeInBytes; } linear;
  struct { void *devPtr; $PChannelFormatDesc desc; size_t width, height, pitchInBytes; } pitch2D; } res; } $PResourceDesc;
typedef struct $PTextureDesc { $PTextureAddressMode addressMode[3]; $PTextureFilterMode filterMode, mipmapFilterMode;
  $PTextureReadMode readMode; int normalizedCoords; float borderColor[4], maxMipmapLevelClamp; } $PTextureDesc;
$PChannelFormatDesc $PCreateChannelDesc(int, int, int, int, $PChannelFormatKind);
@allocates("array") $PError_t $PMallocArray($PArray_t *pointer, const $PChannelFormatDesc *, size_t width, size_t height OR_0, unsigned flags OR_0);
@allocates("array") $PError_t $PMalloc3DArray($PArray_t *pointer, const $PChannelFormatDesc *, $PExtent, unsigned flags OR_0);
@frees("array") $PError_t $PFreeArray($PArray_t pointer);
$PError_t $PMemcpyToArray($PArray_t, size_t, size_t, const void *src, size_t count, $PMemcpyKind kind);
$PError_t $PMemcpy2DToArray($PArray_t, size_t, size_t, const void *src, size_t, size_t, size_t, $PMemcpyKind kind);
@copies $PError_t $PMemcpy2DFromArray(void *dst, size_t, $PArray_const_t, size_t, size_t, size_t, size_t, $PMemcpyKind kind);
$PError_t $PCreateTextureObject($PTextureObject_t *, const $PResourceDesc *, const $PTextureDesc *, const void *);
$PError_t $PCreateSurfaceObject($PSurfaceObject_t *, const $PResourceDesc *);
$PError_t $PDestroy$(Texture Surface)Object(unsigned long long);
#when c++
template <class T> $PChannelFormatDesc $PCreateChannelDesc();
#end

#model cuda_runtime
#word @runtime
#header cuda.h cuda_runtime.h cuda_runtime_api.h cuda_profiler_api.h cuda_device_runtime_api.h driver_types.h driver_functions.h
#header builtin_types.h host_defines.h device_types.h texture_types.h surface_types.h channel_descriptor.h library_types.h
#header device_launch_parameters.h device_functions.h device_atomic_functions.h math_functions.h texture_fetch_functions.h
#header sm_$(20 30 32 35 61)_intrinsics.h sm_$(20 32 35 60)_atomic_functions.h cuda_texture_types.h cuda_occupancy.h
#header common_functions.h device_double_functions.h $(surface surface_indirect texture_indirect)_functions.h cuda_surface_types.h
#header host_config.h crt/host_defines.h cudaProfiler.h cudaTypedefs.h cuda_gl_interop.h
#values CUDART_VERSION=__hpcvet_cuda CUDA_VERSION=__hpcvet_cuda __CUDA_RUNTIME_H__=1 __CUDA_RUNTIME_API_H__=1 __DRIVER_TYPES_H__=1
#define $(CUDART_CB CUDARTAPI CUDAAPI CUDA_CB)
#values cudaStreamTailLaunch=((cudaStream_t)3) cudaStreamFireAndForget=((cudaStream_t)4)
#values cudaStreamGraphTailLaunch=((cudaStream_t)5) cudaStreamGraphFireAndForget=((cudaStream_t)6)
typedef enum cudaDeviceAttr { cudaDevAttrMaxThreadsPerBlock = 1,
  cudaDevAttrMax$(Block Grid)Dim$(X Y Z),
  cudaDevAttrMaxSharedMemoryPerBlock, cudaDevAttrTotalConstantMemory, cudaDevAttrWarpSize, cudaDevAttrClockRate = 13,
  cudaDevAttrMultiProcessorCount = 16, cudaDevAttrComputeMode = 20, cudaDevAttrMemoryClockRate = 36, cudaDevAttrGlobalMemoryBusWidth,
  cudaDevAttrL2CacheSize, cudaDevAttrMaxThreadsPerMultiProcessor, cudaDevAttrComputeCapabilityMajor = 75, cudaDevAttrComputeCapabilityMinor,
  cudaDevAttrManagedMemory = 83, cudaDevAttrConcurrentManagedAccess = 89, cudaDevAttrCooperativeLaunch = 95,
  cudaDevAttrMaxSharedMemoryPerBlockOptin = 97, cudaDevAttrMemoryPoolsSupported = 115 } cudaDeviceAttr;
typedef enum cudaDataType_t { CUDA_R_32F, CUDA_R_64F, CUDA_R_16F, CUDA_R_8I, CUDA_C_32F, CUDA_C_64F, CUDA_C_16F, CUDA_R_8U = 8,
  CUDA_R_32I = 10, CUDA_R_16BF = 14 } cudaDataType_t, cudaDataType;
typedef unsigned long long cudaGraphConditionalHandle, CUdeviceptr;
typedef int CUdevice;
typedef cudaStream_t CUstream;
typedef enum cudaError_enum { CUDA_SUCCESS } CUresult;
typedef cudaEvent_t CUevent;
@allocates("device") CUresult cuMemAlloc(CUdeviceptr *pointer, size_t size);
@allocates("managed") CUresult cuMemAllocManaged(CUdeviceptr *pointer, size_t size, unsigned flags);
@allocates("pinned") CUresult cuMemAllocHost(void **pointer, size_t size);
@frees("device") CUresult cuMemFree(CUdeviceptr pointer);
@frees("pinned") CUresult cuMemFreeHost(void *pointer);
@copies CUresult cuMemcpyHtoD(CUdeviceptr dst, const void *src, size_t count);
@copies CUresult cuMemcpyDtoH(void *dst, CUdeviceptr src, size_t count);
@copies CUresult cuMemcpyDtoD(CUdeviceptr dst, CUdeviceptr src, size_t count);
@copies CUresult cuMemcpyHtoDAsync(CUdeviceptr dst, const void *src, size_t count, CUstream stream);
@copies CUresult cuMemcpyDtoHAsync(void *dst, CUdeviceptr src, size_t count, CUstream stream);
@copies CUresult cuMemcpyDtoDAsync(CUdeviceptr dst, CUdeviceptr src, size_t count, CUstream stream);
@allocates("handle") CUresult cuStreamCreate(CUstream *stream, unsigned flags);
@allocates("handle") CUresult cuEventCreate(CUevent *event, unsigned flags);
CUresult cuStream$(Synchronize Destroy)(CUstream stream);
CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags);
CUresult cuEventRecord(CUevent event, CUstream stream);
CUresult cuEvent$(Synchronize Destroy)(CUevent event);
CUresult cuCtxSynchronize(void);
typedef struct cudaLaunchConfig_st { dim3 gridDim, blockDim; size_t dynamicSmemBytes; cudaStream_t stream; unsigned numAttrs; } cudaLaunchConfig_t;
#when c++
template <class Kernel, class... A> @launches("config") cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *, Kernel, A &&...);
#when gpu
DEV void cudaGraphSetConditional(cudaGraphConditionalHandle, unsigned);
DEV cudaGraphExec_t cudaGetCurrentGraphExec(void);
DEV void cuda$(GridDependencySynchronize TriggerProgrammaticLaunchCompletion)(void);

#model hip_runtime
#word @runtime
#header hip/hip_runtime.h hip/hip_runtime_api.h hip/hip_common.h hip/hip_version.h hip/hip_ext.h hip/device_functions.h
#header hip/math_functions.h hip/driver_types.h hip/texture_types.h hip/channel_descriptor.h hip/library_types.h hip/hip_profile.h
#values HIP_VERSION_MAJOR=__hpcvet_hip_major HIP_VERSION_MINOR=__hpcvet_hip_minor HIP_VERSION_PATCH=0
#values HIP_VERSION=(__hpcvet_hip_major*10000000+__hpcvet_hip_minor*100000)
#values hipHostMallocDefault=0 hipHostMallocPortable=1 hipHostMallocMapped=2 hipHostMallocWriteCombined=4
#values hipHostMallocCoherent=0x40000000 hipHostMallocNonCoherent=0x80000000 hipErrorOutOfMemory=hipErrorMemoryAllocation
#for M V in ThreadIdx, threadIdx; BlockIdx, blockIdx; BlockDim, blockDim; GridDim, gridDim
#values hip$M_x=$V.x hip$M_y=$V.y hip$M_z=$V.z
#end
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_SYMBOL(name) name
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#define hipLaunchKernelGGL(kernel, ...) __hip_launch((kernel), __VA_ARGS__)
#define __hip_launch(kernel, grid, block, bytes, stream, ...) kernel<<<(grid), (block), (bytes), (stream)>>>(__VA_ARGS__)
typedef void *hipDeviceptr_t;
typedef int hipDevice_t;
typedef enum hipDeviceAttribute_t {
  hipDeviceAttribute$(ClockRate ComputeMode ComputeCapabilityMajor ComputeCapabilityMinor ConcurrentManagedAccess CooperativeLaunch),
  hipDeviceAttribute$(ManagedMemory MaxThreadsPerBlock MaxThreadsPerMultiProcessor MaxSharedMemoryPerBlock MultiprocessorCount WarpSize),
} hipDeviceAttribute_t;
typedef enum hipDataType { HIP_R_32F, HIP_R_64F, HIP_R_16F, HIP_R_8I, HIP_C_32F, HIP_C_64F, HIP_R_32I = 10, HIP_R_16BF = 14 } hipDataType;
hipError_t hipInit(unsigned);
@allocates("pinned") hipError_t hipHostMalloc(void **pointer, size_t size, unsigned flags OR_0);
@frees("pinned") hipError_t hipHostFree(void *pointer);
@copies hipError_t hipMemcpy$(HtoD DtoH DtoD)(void *dst, const void *src, size_t count);
@copies hipError_t hipMemcpy$(HtoD DtoH DtoD)Async(void *dst, const void *src, size_t count, hipStream_t stream);
@copies hipError_t hipMemcpyWithStream(void *dst, const void *src, size_t count, hipMemcpyKind kind, hipStream_t stream);
#when c++
template <class T> @allocates("pinned") hipError_t hipHostMalloc(T **pointer, size_t size, unsigned flags = 0);

// What each compiler reads before the first line of a unit.
#model cuda_implicit
#header (cuda)
#needs cuda_runtime device std_core

#model hip_implicit
#header (hip)
#needs hip_runtime device amd std_core

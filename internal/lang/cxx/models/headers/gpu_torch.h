// What extensions of PyTorch use of it: tensors, accessors, dispatch, checks, streams and device guards.
#model torch
#when c++
#header torch/$(extension.h torch.h types.h script.h library.h all.h python.h autograd.h version.h cuda.h custom_class.h) torch/serialize/* torch/csrc/* ATen/* c10/*
#header THC/$(THC.h THCAtomics.cuh THCDeviceUtils.cuh THCGeneral.h)
#needs std
#values TORCH_VERSION_MAJOR=2 TORCH_VERSION_MINOR=5 TORCH_VERSION_PATCH=0 C10_WARP_SIZE=warpSize
#define $(TORCH_API C10_API C10_EXPORT C10_CUDA_API TORCH_CUDA_CPP_API TORCH_CUDA_CU_API C10_UNUSED C10_NODISCARD C10_NOINLINE C10_RESTRICT)
#define C10_ALWAYS_INLINE inline
#define C10_$(LIKELY UNLIKELY)(condition) (condition)
#define $(TORCH_CHECK TORCH_CHECK_VALUE TORCH_CHECK_INDEX TORCH_CHECK_TYPE TORCH_INTERNAL_ASSERT AT_ASSERT AT_ASSERTM AT_CHECK)(condition, ...) \
  if (!(condition)) { ::c10::__fail(); }
#define CUDA_KERNEL_ASSERT$(,_MSG)(condition, ...) if (!(condition)) { ::c10::__fail(); }
#for N O in EQ, ==; NE, !=; LT, <; LE, <=; GT, >; GE, >=
#define TORCH_CHECK_$N(a, b) if (!((a) $O (b))) ::c10::__fail()
#end
#define TORCH_CHECK_ARG(condition, ...) if (!(condition)) { ::c10::__fail(); }
#define AT_ERROR(...) ::c10::__fail()
#define TORCH_WARN$(,_ONCE)(...) ((void)0)
#define $(AT_CUDA_CHECK C10_CUDA_CHECK C10_HIP_CHECK THCudaCheck)(status) do { if (status) ::c10::__fail(); } while (0)
// A dispatch is read for the widest type that it stands for.
#define __at_dispatch(alias, as, type, ...) [&] { (void)(type); using alias = as; return (__VA_ARGS__)(); }()
#for K T in FLOATING_TYPES, double; ALL_TYPES, double; INTEGRAL_TYPES, int64_t; FLOATING_AND_COMPLEX_TYPES, double; ALL_TYPES_AND_COMPLEX, double
#define AT_DISPATCH_$K$(,_AND_HALF)(type, name, ...) __at_dispatch(scalar_t, $T, type, __VA_ARGS__)
#define AT_DISPATCH_$K_AND$(,1)(a, type, name, ...) __at_dispatch(scalar_t, $T, type, __VA_ARGS__)
#define AT_DISPATCH_$K_AND2(a, b, type, name, ...) __at_dispatch(scalar_t, $T, type, __VA_ARGS__)
#define AT_DISPATCH_$K_AND3(a, b, c, type, name, ...) __at_dispatch(scalar_t, $T, type, __VA_ARGS__)
#define AT_DISPATCH_$K_AND4(a, b, c, d, type, name, ...) __at_dispatch(scalar_t, $T, type, __VA_ARGS__)
#end
#define AT_DISPATCH_REDUCED_FLOATING_TYPES(type, name, ...) __at_dispatch(scalar_t, ::c10::Half, type, __VA_ARGS__)
#define AT_DISPATCH_INDEX_TYPES(type, name, ...) __at_dispatch(index_t, int64_t, type, __VA_ARGS__)
#define AT_DISPATCH_SWITCH(type, name, ...) [&] { const auto __at_type = (type); __VA_ARGS__ ::c10::__fail(); }()
#define __at_case(alias, as, ...) if (::c10::__may_be(__at_type)) { using alias = as; return (__VA_ARGS__)(); }
#define AT_DISPATCH_CASE(type, ...) __at_case(scalar_t, typename ::c10::impl::ScalarTypeToCPPType<type>::type, __VA_ARGS__)
#define AT_PRIVATE_CASE_TYPE_USING_HINT(type, alias, ...) __at_case(alias, typename ::c10::impl::ScalarTypeToCPPType<type>::type, __VA_ARGS__)
#define AT_DISPATCH_CASE_$(FLOATING ALL)_TYPES(...) __at_case(scalar_t, double, __VA_ARGS__)
#define AT_DISPATCH_CASE_INTEGRAL_TYPES(...) __at_case(scalar_t, int64_t, __VA_ARGS__)
#define AT_DISPATCH_CASE_REDUCED_FLOATING_TYPES(...) __at_case(scalar_t, ::c10::Half, __VA_ARGS__)
#define __at_join(a, b) a##b
#define __at_module(line, m) static void __at_join(__at_module, line)(::torch::Library &m)
#define $(PYBIND11_MODULE TORCH_LIBRARY TORCH_LIBRARY_FRAGMENT)(name, m) __at_module(__LINE__, m)
#define TORCH_LIBRARY_IMPL(name, key, m) __at_module(__LINE__, m)
#when c++ gpu
#define C10_HOST_DEVICE __host__ __device__
#define C10_DEVICE __device__
#define CUDA_KERNEL_LOOP(i, n) for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < (n); i += blockDim.x * gridDim.x)
#define C10_LAUNCH_BOUNDS_1(threads) __launch_bounds__(threads)
#define C10_LAUNCH_BOUNDS_2(threads, blocks) __launch_bounds__(threads, blocks)
#when c++ nogpu
#define C10_$(HOST_DEVICE DEVICE)
#when c++
#space HD
namespace c10 {
struct __message { template <class T> const __message &operator<<(const T &) const; };
[[noreturn]] __message __fail();
enum class ScalarType : signed char { Byte, Char, Short, Int, Long, Half, Float, Double, ComplexHalf, ComplexFloat, ComplexDouble, Bool,
  QInt8, QUInt8, QInt32, BFloat16, Float8_e5m2 = 23, Float8_e4m3fn, Float8_e5m2fnuz, Float8_e4m3fnuz, UInt16, UInt32, UInt64, Undefined = 100 };
@state bool __may_be(ScalarType);
#for K in Byte; Char; Short; Int; Long; Half; Float; Double; Bool; BFloat16
constexpr ScalarType k$K = ScalarType::$K;
#end
enum class DeviceType : signed char { CPU, CUDA, HIP = 6 };
constexpr DeviceType kCPU = DeviceType::CPU;
constexpr DeviceType kCUDA = DeviceType::CUDA;
enum class MemoryFormat : signed char { Contiguous, Preserve, ChannelsLast, ChannelsLast3d };
typedef signed char DeviceIndex;
#for H in Half; BFloat16
struct @sized $H { unsigned short x; $H() = default; template <class T> $H(T); operator float() const; };
#end
template <bool Is, class Yes, class No> using __if = typename ::std::conditional<Is, Yes, No>::type;
namespace impl {
template <ScalarType S> struct ScalarTypeToCPPType { typedef __if<S == kHalf, Half, __if<S == kBFloat16, BFloat16, __if<S == kDouble, double,
  __if<S == kLong, int64_t, __if<S == kInt, int, __if<S == kShort, short, __if<S == kChar, signed char,
  __if<S == kByte, unsigned char, __if<S == kBool, bool, float>>>>>>>>> type; };
}
using ::std::$(optional nullopt);
#space
struct Device { Device(DeviceType, int index = -1); Device(const char *); DeviceType type() const; DeviceIndex index() const;
  bool $(is_cuda is_cpu is_privateuseone has_index)() const;
  bool operator$(== !=)(const Device &) const;
};
struct TensorOptions { TensorOptions(); template <class T> TensorOptions(const T &);
  template <class... A> TensorOptions $(dtype device layout requires_grad pinned_memory memory_format)(const A &...) const;
};
template <class T> struct ArrayRef { ArrayRef(); ArrayRef(::std::initializer_list<T>); template <class C> ArrayRef(const C &);
  size_t size() const; bool empty() const; T operator[](size_t) const; T at(size_t) const; ::std::vector<T> vec() const;
  T $(front back)() const;
  const T *$(begin end data)() const;
};
typedef ArrayRef<int64_t> IntArrayRef;
#for G in DeviceGuard; OptionalDeviceGuard
struct $G { $G(); template <class T> @tensor("guard") $G(const T &); template <class T> @tensor("guard") void reset_device(const T &); };
#end
}
namespace at {
using ::c10::$(ScalarType DeviceType Device DeviceIndex MemoryFormat TensorOptions ArrayRef IntArrayRef Half BFloat16 optional nullopt);
using ::c10::k$(Byte Char Short Int Long Half Float Double Bool BFloat16 CPU CUDA);
using ::c10::$(DeviceGuard OptionalDeviceGuard);
template <class T> struct $(Default Restrict)PtrTraits {};
template <class T, bool OnGPU> using acc_type = typename ::std::conditional<__is_class(T), float, T>::type;
template <class T> using opmath_type = typename ::std::conditional<__is_class(T), float, T>::type;
#space HD
template <class T> @is("ceil_div") T ceil_div(T, T);
#for A in TensorAccessor; GenericPackedTensorAccessor
template <class T, size_t N, template <class> class P = DefaultPtrTraits, class I = int64_t> struct @strided $A {
  @tensor("subscript") typename ::std::conditional<N == 1, T &, TensorAccessor<T, (N > 1 ? N - 1 : 1), P, I>>::type operator[](I) const;
  @tensor("extent") I size(I) const; I stride(I) const; @tensor("start") T *data() const; };
#end
template <class T, size_t N, template <class> class P = DefaultPtrTraits, class I = int64_t> using PackedTensorAccessor = GenericPackedTensorAccessor<T, N, P, I>;
#for B in 32; 64
template <class T, size_t N, template <class> class P = DefaultPtrTraits> using PackedTensorAccessor$B = GenericPackedTensorAccessor<T, N, P, int$B_t>;
#end
#space
struct DeprecatedTypeProperties { bool is_cuda() const; ScalarType scalarType() const; };
struct Tensor { Tensor() = default;
  template <class T> @tensor("data") T *$(data_ptr data mutable_data_ptr)() const;
  template <class T> @tensor("data") const T *const_data_ptr() const;
  @tensor("data") void *$(data_ptr mutable_data_ptr const_data_ptr)() const;
  template <class T, size_t N> @tensor("accessor") TensorAccessor<T, N> accessor() const;
  template <class T, size_t N, template <class> class P = DefaultPtrTraits, class I = int64_t> @tensor("accessor") GenericPackedTensorAccessor<T, N, P, I> $(,generic_)packed_accessor() const;
  template <class T, size_t N, template <class> class P = DefaultPtrTraits> @tensor("accessor") GenericPackedTensorAccessor<T, N, P, int32_t> packed_accessor32() const;
  template <class T, size_t N, template <class> class P = DefaultPtrTraits> @tensor("accessor") GenericPackedTensorAccessor<T, N, P, int64_t> packed_accessor64() const;
  @tensor("size") int64_t size(int64_t) const; @tensor("count") int64_t numel() const;
  @tensor("layout") int64_t stride(int64_t) const; @tensor("layout") IntArrayRef strides() const;
  @tensor("layout") bool is_contiguous(MemoryFormat = MemoryFormat::Contiguous) const;
  @tensor("dense") Tensor contiguous(MemoryFormat = MemoryFormat::Contiguous) const;
  @tensor("host") Tensor cpu() const;
  template <class... A> @tensor("moved") Tensor to(const A &...) const;
  @tensor int64_t $(dim ndimension get_device element_size itemsize nbytes storage_offset)() const;
  @tensor("place") bool is_cuda() const;
  @tensor bool $(is_cpu defined requires_grad is_pinned is_floating_point is_sparse)() const;
  @tensor ScalarType $(scalar_type dtype)() const;
  IntArrayRef sizes() const; Device device() const; TensorOptions options() const; DeprecatedTypeProperties type() const;
  template <class T> T item() const;
  Tensor operator[](int64_t) const;
  @tensor("operation") Tensor $(view reshape expand permute resize_ new_empty new_zeros new_ones)(IntArrayRef) const;
  template <class... A> Tensor $(cuda clone detach t transpose squeeze unsqueeze flatten slice narrow select pin_memory index)(const A &...) const;
  template <class... A> @tensor("operation") Tensor $(zero_ fill_ copy_ sum cumsum index_select type_as toType view_as expand_as)(const A &...) const;
};
typedef Tensor TensorBase;
typedef ArrayRef<Tensor> TensorList;
@tensor("host") Tensor $(empty zeros ones rand randn)(IntArrayRef);
@tensor("dense") Tensor $(empty zeros ones rand randn)(IntArrayRef, const TensorOptions &);
template <class... A> @tensor("operation") Tensor $(empty zeros ones)_like(const Tensor &, const A &...);
Device device_of(const Tensor &);
}
namespace torch {
using ::c10::$(ScalarType DeviceType Device MemoryFormat TensorOptions ArrayRef IntArrayRef Half BFloat16 optional nullopt);
using ::c10::k$(Byte Char Short Int Long Half Float Double Bool BFloat16 CPU CUDA);
using ::c10::$(DeviceGuard OptionalDeviceGuard);
using ::at::$(Tensor TensorList TensorAccessor GenericPackedTensorAccessor DefaultPtrTraits RestrictPtrTraits device_of);
using ::at::PackedTensorAccessor$(,32,64);
using ::at::$(empty zeros ones rand randn empty_like zeros_like ones_like);
struct Library { template <class... A> @tensor("export") Library &$(def impl)(const A &...); };
}
#when c++ gpu
#space DEV
template <class T, class U> @atomic T $(gpuAtomicAdd gpuAtomicMul gpuAtomicMax gpuAtomicMin)(T *, U);
template <class T, class U> @atomic void gpuAtomicAddNoReturn(T *, U);
#for F I in ,; _XOR, _xor; _UP, _up; _DOWN, _down
template <class T> inline T WARP_SHFL$F(T value, int lane, int width = 32, unsigned mask = 0xffffffff) { return __shfl$I_sync(mask, value, lane, width); }
#end
#space HD
namespace at::cuda::detail {
template <class T, class I> struct TensorInfo { T *data; I sizes[25], strides[25]; int dims; void reduceDim(int); int collapseDims(int = -1); bool isContiguous() const; };
template <class T, class I, int Dims> struct IndexToOffset { static I get(I, const TensorInfo<T, I> &); };
#space
template <class T, class I> TensorInfo<T, I> getTensorInfo(const Tensor &);
bool canUse32BitIndexMath(const Tensor &, int64_t = 0);
}

// The parts about streams and devices. A build for AMD's GPUs keeps their names.
#model torch
#when c++
#define C10_$(CUDA HIP)_KERNEL_LAUNCH_CHECK() C10_CUDA_CHECK(__at_last_error())
#for W P in c++ nohip, cuda; c++ hip, hip
#when $W
#define __at_last_error $PGetLastError
namespace c10::cuda {
struct CUDAStream { @tensor("handle") operator struct $PStream *() const; @tensor("handle") struct $PStream *stream() const; };
}
#end
#when c++
namespace c10::cuda {
@tensor("stream") CUDAStream getCurrentCUDAStream(int device = -1);
@state CUDAStream $(getDefaultCUDAStream getStreamFromPool)(...);
@tensor("guard") void $(set_device setCurrentCUDAStream)(...);
@state int $(current_device device_count)();
#for G in CUDAGuard; OptionalCUDAGuard; CUDAStreamGuard; OptionalCUDAStreamGuard
struct $G { $G(); template <class T> @tensor("guard") $G(const T &);
  template <class T> @tensor("guard") void $(set_device set_index reset_device reset_stream)(const T &);
};
#end
}
namespace at::cuda {
using ::c10::cuda::$(CUDAStream getCurrentCUDAStream getDefaultCUDAStream getStreamFromPool set_device setCurrentCUDAStream current_device device_count);
using ::c10::cuda::$(,Optional)CUDA$(,Stream)Guard;
#space HD
template <class T> @is("ceil_div") T ATenCeilDiv(T, T);
}

// Kokkos, as a build whose default execution space is a GPU.
#model kokkos
#when c++
#header Kokkos_$(Core Core_fwd Macros View DualView DynRankView OffsetView ScatterView Atomic Timer Complex Array Pair Layout Concepts).hpp
#header impl/Kokkos_$(Timer Error).hpp
#header Kokkos_$(MemoryTraits Parallel Parallel_Reduce ExecPolicy HostSpace Random Sort StdAlgorithms UnorderedMap Bitset Functional Vector).hpp
#header Kokkos_$(MathematicalFunctions MathematicalConstants NumericTraits ReductionIdentity Half SIMD Abort Assert Printf Swap NestedSort).hpp
#needs std
#values KOKKOS_VERSION=40600 KOKKOS_VERSION_MAJOR=4 KOKKOS_VERSION_MINOR=6 KOKKOS_VERSION_PATCH=0 KOKKOS_ENABLE_SERIAL=1
#define KOKKOS_VERSION_GREATER_EQUAL(a, b, c) (KOKKOS_VERSION >= (a) * 10000 + (b) * 100 + (c))
#define KOKKOS_VERSION_LESS(a, b, c) (KOKKOS_VERSION < (a) * 10000 + (b) * 100 + (c))
#define KOKKOS_$(FUNCTION RELOCATABLE_FUNCTION) __kokkos_portable
#define KOKKOS_$(INLINE FORCEINLINE)_FUNCTION __kokkos_portable inline
#define KOKKOS_$(DEFAULTED_FUNCTION INLINE_FUNCTION_DELETED) inline
#define KOKKOS_LAMBDA [=] __kokkos_portable
#define KOKKOS_CLASS_LAMBDA [=, *this] __kokkos_portable
#define KOKKOS_$(RESTRICT DEDUCTION_GUIDE DEPRECATED)
#define KOKKOS_$(IF_ON_HOST DEPRECATED_WITH_COMMENT)(code)
#define __kokkos_unwrap(...) __VA_ARGS__
#define KOKKOS_IF_ON_DEVICE(code) { __kokkos_unwrap code }
#define KOKKOS_$(ASSERT EXPECTS ENSURES)(...) ((void)0);
#define KOKKOS_INVALID_INDEX (~(unsigned long)0)
#when c++ nohip
#values KOKKOS_ENABLE_CUDA=1 KOKKOS_ENABLE_CUDA_LAMBDA=1
#when c++ hip
#values KOKKOS_ENABLE_HIP=1
#when c++ gpu
#define __kokkos_portable __host__ __device__
#when c++ nogpu
#define __kokkos_portable __attribute__((portable))
#when c++
#space HD
namespace Kokkos {
#for L in LayoutLeft; LayoutRight; LayoutStride
struct $L { typedef $L array_layout; size_t dimension[8]; template <class... A> explicit $L(const A &...); };
#end
enum MemoryTraitsFlags { Unmanaged = 1, RandomAccess = 2, Atomic = 4, Restrict = 8, Aligned = 16 };
template <unsigned Flags = 0> struct @layer("traits") MemoryTraits { typedef MemoryTraits memory_traits; };
typedef MemoryTraits<0> MemoryManaged;
typedef MemoryTraits<1> MemoryUnmanaged;
typedef MemoryTraits<3> MemoryRandomAccess;
template <class E, class M> struct Device { typedef E execution_space; typedef M memory_space; typedef Device device_type; };
struct @side("scratch") __scratch { typedef __scratch memory_space; typedef Cuda execution_space; @layer("carve") void *get_shmem(size_t bytes, int level = -1) const; };
template <class E> using ScratchMemorySpace = __scratch;
#for M S E in HostSpace, host, Serial; CudaSpace, device, Cuda; HIPSpace, device, HIP; CudaUVMSpace, both, Cuda; HIPManagedSpace, both, HIP; \
  CudaHostPinnedSpace, both, Serial; HIPHostPinnedSpace, both, Serial; SYCLDeviceUSMSpace, device, SYCL; SYCLSharedUSMSpace, both, SYCL
struct @side("$S") $M { typedef $M memory_space; typedef $E execution_space; typedef Device<$E, $M> device_type; typedef size_t size_type; static const char *name(); };
#end
#for E S M L in Serial, host, HostSpace, LayoutRight; OpenMP, threads, HostSpace, LayoutRight; Threads, threads, HostSpace, LayoutRight; \
  Cuda, device, CudaSpace, LayoutLeft; HIP, device, HIPSpace, LayoutLeft; SYCL, device, SYCLDeviceUSMSpace, LayoutLeft
struct @side("$S") @layer("queue") $E { typedef $E execution_space; typedef $M memory_space; typedef Device<$E, $M> device_type; typedef $L array_layout;
  typedef __scratch scratch_memory_space; typedef size_t size_type; template <class... A> $E(const A &...);
  template <class... A> @layer("wait") void fence(const A &...) const;
  int concurrency() const; static const char *name();
};
#end
typedef Cuda DefaultExecutionSpace;
typedef OpenMP DefaultHostExecutionSpace;
typedef CudaUVMSpace SharedSpace;
typedef CudaHostPinnedSpace SharedHostPinnedSpace;
template <class S> struct __reach { enum { value = 0 }; };
template <> struct __reach<HostSpace> { enum { value = 1 }; };
template <> struct __reach<$(CudaSpace HIPSpace SYCLDeviceUSMSpace __scratch)> { enum { value = 2 }; };
template <> struct __reach<$(CudaUVMSpace HIPManagedSpace CudaHostPinnedSpace HIPHostPinnedSpace SYCLSharedUSMSpace)> { enum { value = 3 }; };
template <class From, class To> struct SpaceAccessibility {
  enum { accessible = (__reach<typename From::execution_space::memory_space>::value & __reach<typename To::memory_space>::value) != 0 };
};

template <class T> struct __data { typedef T type; enum { rank = 0 }; };
template <class T> struct __data<T *> { typedef typename __data<T>::type type; enum { rank = __data<T>::rank + 1 }; };
template <class T, size_t N> struct __data<T[N]> { typedef typename __data<T>::type type; enum { rank = __data<T>::rank + 1 }; };
template <class... P> struct __device { typedef Device<Cuda, CudaSpace> type; };
template <class First, class... P> struct __device<First, P...> { typedef Device<typename First::execution_space, typename First::memory_space> type; };
template <class... P> struct __device<$(LayoutLeft LayoutRight LayoutStride void), P...> { typedef typename __device<P...>::type type; };
template <unsigned N, class... P> struct __device<MemoryTraits<N>, P...> { typedef typename __device<P...>::type type; };
#for V in View; DynRankView
template <class D, class... P> struct @layer("view") $V {
  typedef D data_type; typedef D non_const_data_type; typedef typename __data<D>::type value_type;
  typedef typename ::std::remove_const<value_type>::type non_const_value_type; typedef const value_type const_value_type;
  typedef value_type &reference_type; typedef value_type *pointer_type; typedef size_t size_type; typedef $V traits;
  typedef typename __device<P...>::type device_type; typedef typename device_type::memory_space memory_space;
  typedef typename device_type::execution_space execution_space; typedef typename execution_space::array_layout array_layout;
  typedef $V $(const_type non_const_type);
  typedef $V<D, HostSpace> $(HostMirror host_mirror_type);
  enum { rank = __data<D>::rank, Rank = rank };
  $V() = default; $V(const $V &) = default; $V &operator=(const $V &) = default;
  template <class First, class... A> @layer("make") $V(const First &, const A &...);
  template <class... I> @layer("element") value_type &operator()(const I &...) const;
  template <class... I> @layer("element") value_type &access(const I &...) const;
  template <class I> @layer("element") value_type &operator[](const I &) const;
  @layer("data") value_type *data() const;
  @layer("extent") size_t extent(size_t) const;
  @layer("extent") int extent_int(size_t) const;
  @layer("ask") size_t $(size span stride_0 stride_1 stride_2 stride_3 use_count)() const;
  @layer("ask") size_t stride(size_t) const;
  @layer("ask") bool $(is_allocated span_is_contiguous)() const;
  @layer("ask") ::std::string label() const;
  template <class... A> @layer("bytes") static size_t $(shmem_size required_allocation_size)(const A &...);
};
#end
template <class D, class... P> struct @layer("dual") DualView {
  typedef View<D, P...> $(t_dev t_dev_const t_dev_um t_dev_const_um t_dev_const_randomread);
  typedef View<D, HostSpace> $(t_host t_host_const t_host_um t_host_const_um t_host_const_randomread);
  typedef typename t_dev::value_type value_type; typedef typename t_dev::execution_space execution_space;
  typedef typename t_dev::memory_space memory_space; typedef HostSpace host_mirror_space; typedef size_t size_type;
  t_dev d_view; t_host h_view;
  DualView() = default; DualView(const DualView &) = default; DualView &operator=(const DualView &) = default;
  template <class First, class... A> @layer("make") DualView(const First &, const A &...);
  @layer("half") @side("device") const t_dev &view_device() const;
  @layer("half") @side("host") const t_host &view_host() const;
  template <class S> @layer("half") const typename ::std::conditional<__reach<typename S::memory_space>::value == 1, t_host, t_dev>::type &view() const;
#for R in modify; sync
  template <class S, class... A> @layer("$R") void $R(const A &...);
  template <class... A> @layer("$R") @side("host") void $R_host(const A &...);
  template <class... A> @layer("$R") @side("device") void $R_device(const A &...);
#end
  template <class... A> @layer("reshape") void $(resize realloc clear_sync_state)(const A &...);
  @layer("ask") size_t extent(size_t) const;
  @layer("ask") int extent_int(size_t) const;
  @layer("ask") size_t span() const;
  @layer("ask") bool $(need_sync_host need_sync_device)() const;
};
struct __all { __all operator()() const; };
typedef __all ALL_t;
constexpr __all ALL{};
struct __auto { __auto operator()() const; };
typedef __auto AUTO_t;
constexpr __auto AUTO{};
struct @layer("label") __label { template <class... A> __label(const A &...); };
typedef __label ViewAllocateWithoutInitializing;
constexpr int WithoutInitializing = 0;
template <class... A> @layer("ask") __label view_alloc(const A &...);
template <class D, class... P, class... A> @layer("part") View<D, P...> subview(const View<D, P...> &, const A &...);
template <class V> @layer("mirror") typename V::HostMirror create_mirror$(,_view)(const V &);
template <class V> @layer("mirror") typename V::HostMirror create_mirror$(,_view)(int, const V &);
template <class S, class V> @layer("mirror") View<typename V::data_type, typename S::memory_space> create_mirror$(,_view)(const S &, const V &);
template <class S, class V, class... A> @layer("mirror and copy") View<typename V::data_type, typename S::memory_space> create_mirror_view_and_copy(const S &, const V &, const A &...);
template <class... A> @layer("deep copy") void deep_copy(A &&...);
template <class... A> @layer("reshape") void $(resize realloc sort)(A &&...);
template <class... A> @layer("wait") void $(fence finalize kokkos_free)(const A &...);
template <class... A> void initialize(A &&...);
struct ScopeGuard { template <class... A> ScopeGuard(A &&...); };
struct Timer { Timer(); double seconds() const; void reset(); };

struct @layer("member") __member {
  typedef Cuda execution_space; typedef __scratch scratch_memory_space;
  @layer("league rank") int league_rank() const;
  @layer("team rank") int team_rank() const;
  @layer("size") int $(league_size team_size)() const;
  @layer("barrier") void team_barrier() const;
  template <class... A> @layer("collective") void $(team_broadcast team_reduce)(A &&...) const;
  template <class T, class... A> @layer("collective") T team_scan(const T &, A &&...) const;
  template <class... A> @layer("scratch") const __scratch &$(team_scratch team_shmem)(const A &...) const;
  @layer("own scratch") const __scratch &thread_scratch(int) const;
};
struct Static {};
struct Dynamic {};
enum class Iterate { Default, Left, Right };
template <class T> struct $(Schedule IndexType) {};
template <unsigned Most = 0, unsigned Least = 0> struct LaunchBounds {};
template <unsigned N, Iterate Outer = Iterate::Default, Iterate Inner = Iterate::Default> struct Rank {};
struct ChunkSize { ChunkSize(int); };
struct $(ParallelForTag ParallelReduceTag) {};
template <class... P> struct @layer("range") RangePolicy { typedef long member_type; typedef long index_type;
  template <class... A> @layer("bounds") RangePolicy(const A &...);
  @layer("same") RangePolicy &set_chunk_size(int);
};
template <class E, class = typename E::execution_space, class... A> RangePolicy(const E &, long, long, const A &...) -> RangePolicy<E>;
RangePolicy(long, long) -> RangePolicy<>;
struct __point { template <class... A> @layer("point") __point(const A &...); };
template <class... P> struct @layer("box") MDRangePolicy { typedef __point point_type; typedef __point tile_type; typedef long index_type;
  @layer("bounds") MDRangePolicy(__point, __point);
  @layer("bounds") MDRangePolicy(__point, __point, __point);
  template <class E, class = typename E::execution_space, class... A> @layer("bounds") MDRangePolicy(const E &, __point, __point, const A &...);
};
struct @layer("per team") __per_team {};
struct @layer("per thread") __per_thread {};
template <class... P> struct @layer("teams") TeamPolicy { typedef __member member_type; typedef long index_type;
  template <class... A> @layer("bounds") TeamPolicy(const A &...);
  template <class... A> @layer("set scratch") TeamPolicy &set_scratch_size(int level, const A &...);
  @layer("same") TeamPolicy &set_chunk_size(int);
  template <class... A> @layer("ask") int $(team_size_max team_size_recommended team_size league_size scratch_size)(const A &...) const;
  static int $(vector_length_max scratch_size_max)(int level = 0);
};
template <class T> @layer("per team") __per_team PerTeam(const T &);
template <class T> @layer("per thread") __per_thread PerThread(const T &);
#for R K in TeamThread, thread; TeamVector, team vector; ThreadVector, vector
struct @layer("$K range") __$RRange {};
template <class = void, class... A> @layer("$K range") __$RRange $RRange(const A &...);
template <class... P> struct @layer("$K range") $RMDRange { template <class... A> $RMDRange(const A &...); };
#end
template <class... A> @layer("for") void parallel_for(const A &...);
template <class... A> @layer("reduce") void parallel_reduce(A &&...);
template <class... A> @layer("scan") void parallel_scan(A &&...);
template <class... A> @layer("single") void single(A &&...);
#for R in Sum; Prod; Min; Max; LAnd; LOr; BAnd; BOr
template <class T, class S = HostSpace> struct @layer("reducer") $R { typedef T value_type; template <class V> $R(V &&); void join(T &, const T &) const; };
#end
template <class T> struct reduction_identity {
  static T $(sum prod min max)();
};

template <class T, class... A> @atomic T atomic_$(add sub inc dec increment decrement min max and or store load exchange compare_exchange)(T *, const A &...);
template <class T, class... A> @atomic T atomic_fetch_$(add sub mul min max and or xor inc dec)(T *, const A &...);
template <class T, class... A> @atomic T atomic_$(add sub min max inc dec)_fetch(T *, const A &...);
template <class T, class... A> @atomic bool atomic_compare_exchange_strong(T *, const A &...);
void $(memory_fence load_fence store_fence)();
[[noreturn]] void abort(const char *);
template <class... A> @layer("ask") void printf(const char *, const A &...);
template <class T> @is("min") const T &min(const T &, const T &);
template <class T> @is("max") const T &max(const T &, const T &);
template <class T> T $(abs fabs sqrt cbrt exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh erf erfc floor ceil round trunc)(T);
template <class T, class U> T $(pow atan2 hypot fmod fmin fmax copysign)(T, U);
template <class T> bool $(isnan isinf isfinite signbit)(T);
template <class T> @is("swap") void kokkos_swap(T &, T &);
using ::std::$(pair make_pair);
template <class T, size_t N> using Array = ::std::array<T, N>;
namespace Profiling {
template <class... A> @layer("ask") void $(pushRegion popRegion)(const A &...);
}
struct __generator {
  double $(drand normal)(double = 0, double = 0);
  float frand(float = 0, float = 0);
  int rand(int = 0, int = 0);
  unsigned urand(unsigned = 0, unsigned = 0);
  long rand64(long = 0, long = 0);
  unsigned long urand64(unsigned long = 0, unsigned long = 0);
};
#for N in 64; 1024
template <class D = Cuda> using Random_XorShift$N = __generator;
template <class D = Cuda> struct Random_XorShift$N_Pool { typedef __generator generator_type; typedef D device_type;
  template <class... A> Random_XorShift$N_Pool(const A &...);
  template <class... A> @atomic __generator get_state(const A &...) const;
  @layer("ask") void free_state(const __generator &) const;
};
#end
namespace Experimental {
struct __share {
  template <class T> @layer("ask") void $(operator+= operator-= operator*= operator/= update)(const T &) const;
  @layer("ask") void operator$(++ --)() const;
  @layer("ask") void operator$(++ --)(int) const;
};
struct __shares { template <class... I> @layer("ask") __share operator()(const I &...) const; };
template <class D, class... P> struct ScatterView {
  ScatterView() = default; ScatterView(const ScatterView &) = default; ScatterView &operator=(const ScatterView &) = default;
  template <class First, class... A> ScatterView(const First &, const A &...);
  template <class... C> @layer("ask") __shares access() const;
};
template <class P, class Hint> @layer("same") P require(const P &, const Hint &);
}
}

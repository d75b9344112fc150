// RAJA: its loops, policies, views, reducers, atomics and resources.
#model raja
#when c++
#header RAJA/*
#needs std
#define RAJA_INLINE inline
#define RAJA_RESTRICT
#define RAJA_UNUSED_ARG(name)
#define RAJA_UNUSED_VAR(...)
#define RAJA_INDEX_VALUE(name, text) struct name : ::RAJA::__index<name> { name() = default; explicit name(::RAJA::Index_type); }
#define RAJA_INDEX_VALUE_T(name, type, text) RAJA_INDEX_VALUE(name, text)
#define RAJA_MIN(a, b) ((a) < (b) ? (a) : (b))
#define RAJA_MAX(a, b) ((a) < (b) ? (b) : (a))
#when c++ gpu
#define RAJA_HOST_DEVICE __host__ __device__
#define RAJA_DEVICE __device__
#define RAJA_HOST __host__
#define RAJA_TEAM_SHARED
#when c++ nogpu
#define RAJA_$(HOST_DEVICE DEVICE) __attribute__((portable))
#define RAJA_$(HOST TEAM_SHARED)
#when c++
#space HD
namespace RAJA {
typedef ptrdiff_t Index_type;
typedef double Real_type;
template <class Name> struct @layer("number") __index {
  template <class N> @layer("plus") Name operator+(N) const;
  template <class N> @layer("minus") Name operator-(N) const;
  template <class N> @layer("ask") bool operator$(== != < <= > >=)(N) const;
  @layer("same") Index_type operator*() const;
};
template <long... Indices> struct ArgList {};
template <long Size> struct tile_fixed {};
struct @side("host") $(seq_exec simd_exec loop_exec seq_launch_t) {};
struct @side("threads") omp_parallel_$(for_exec collapse_exec) {};
struct @side("threads") omp_$(for_exec launch_t) {};
template <int Chunk = -1> struct @side("threads") omp_parallel_for_$(static dynamic guided)_exec {};
#for G in cuda; hip; sycl
template <size_t Block, bool Async = false> struct @side("device") @layer("may return") $G_exec {};
template <size_t Block> using $G_exec_async = $G_exec<Block, true>;
template <bool Async, int Threads = 0> struct @side("device") $G_launch_t {};
struct @side("device") $G_$(thread block)_$(x y z)_$(direct loop) {};
struct @side("device") $G_global_$(x y z thread_x thread_y thread_z)$(,_direct,_loop) {};
template <int Size> struct @side("device") $G_$(global thread block)_size_$(x y z)_$(direct loop) {};
struct $G_$(reduce reduce_atomic atomic synchronize) {};
#end
struct $(seq_reduce omp_reduce omp_reduce_ordered omp_atomic auto_atomic builtin_atomic) {};
struct @layer("plain") $(seq_atomic loop_atomic) {};
template <class T> struct @layer("range") TypedRangeSegment { template <class B, class E> @layer("bounds") TypedRangeSegment(B, E); };
typedef TypedRangeSegment<Index_type> RangeSegment;
template <class T> struct @layer("list") TypedRangeStrideSegment { template <class... A> TypedRangeStrideSegment(const A &...); };
typedef TypedRangeStrideSegment<Index_type> RangeStrideSegment;
template <class T> struct @layer("list") TypedListSegment { template <class... A> TypedListSegment(const A &...); };
typedef TypedListSegment<Index_type> ListSegment;
template <class... T> struct @layer("box") tuple {};
template <class... T> @layer("segments") tuple<T...> make_tuple(const T &...);
template <class... S> struct KernelPolicy {};
template <class... S> struct $(LaunchPolicy LoopPolicy) {};
namespace statement {
template <long Index, class Policy, class... S> struct @layer("nest") For {};
template <class Policy, class Indices, class... S> struct @layer("collapse") Collapse {};
template <long Index, class Size, class Policy, class... S> struct @layer("tile") Tile {};
template <long Index, class... A> struct Lambda {};
template <class... S> struct @side("device") $(Cuda Hip Sycl)Kernel$(,Async) {};
template <int Threads, class... S> struct @side("device") $(Cuda Hip)KernelFixed$(,Async) {};
}
template <class Policy, class... A> @layer("forall") void forall(const A &...);
template <class Policy, class... A> @layer("nest") void kernel$(,_param)$(,_resource)(const A &...);
template <class Policy, class... A> @layer("launch") void launch(const A &...);
template <class Policy, class... A> @layer("inner") void $(loop tile loop_icount)(const A &...);
struct LaunchContext { @layer("barrier") void teamSync() const; };
#for S in LaunchParams; Teams; Threads
struct $S { template <class... A> $S(const A &...); };
#end
template <class Policy> @layer("wait") void synchronize();
template <size_t N, class I = Index_type, ptrdiff_t Unit = -1> struct Layout { template <class... A> Layout(const A &...); };
#for V D in View, class P = T *; TypedView, class... P
template <class T, class L, $D> struct @layer("view") $V {
  $V(const $V &) = default;
  template <class Data, class... A> @layer("wrap") $V(Data *, const A &...);
  template <class... I> @layer("element") T &operator()(const I &...) const;
};
#end
#for R in Sum; Min; Max; MinLoc; MaxLoc; BitOr; BitAnd
template <class Policy, class T, class... I> struct Reduce$R { template <class... A> Reduce$R(const A &...);
  @layer("ask") const Reduce$R &operator$(+= |= &=)(T) const;
  template <class... A> @layer("ask") const Reduce$R &$(min max minloc maxloc)(const A &...) const;
  @layer("wait") T get() const;
  @layer("wait") operator T() const;
};
#end
template <class Policy, class T, class... A> @atomic @layer("by policy") T atomic$(Add Sub Min Max Inc Dec And Or Xor Exchange CAS)(T *, const A &...);
namespace expt {
template <template <class...> class Operator, class T> @layer("ask") __reduction Reduce(T *);
struct __reduction {};
}
namespace operators {
template <class... T> struct $(plus minimum maximum bit_and bit_or) {};
}
namespace resources {
enum class MemoryAccess { Device, Pinned, Managed };
#for R S in Host, host; Cuda, device; Hip, device; Sycl, device
struct @side("$S") @layer("queue") $R { $R(); static $R get_default();
  template <class T> @layer("allocate") T *allocate(size_t, MemoryAccess = MemoryAccess::Device);
  template <class... A> @layer("wait") void $(wait wait_for deallocate memcpy memset)(const A &...);
};
#end
}
}
namespace camp {
using ::RAJA::$(tuple make_tuple);
namespace resources = ::RAJA::resources;
}

// SYCL 2020, with the few names of SYCL 1.2.1 that programs still use.
#model sycl
#when c++
#header sycl/* CL/sycl.hpp
#needs std
#values SYCL_LANGUAGE_VERSION=202012
#define SYCL_EXTERNAL
namespace cl {
namespace sycl = ::sycl;
}
namespace sycl {
enum class access_mode { read, write, read_write, discard_write, discard_read_write, atomic };
enum class target { device, host_task, global_buffer = 0, constant_buffer = 2, local, host_buffer };
enum class memory_order { relaxed, acquire, release, acq_rel, seq_cst };
enum class memory_scope { work_item, sub_group, work_group, device, system };
namespace access {
typedef ::sycl::access_mode mode;
typedef ::sycl::target target;
enum class fence_space { local_space, global_space, global_and_local };
enum class address_space { global_space, local_space, constant_space, private_space, generic_space };
enum class decorated { no, yes, legacy };
enum class placeholder { false_t, true_t };
}
constexpr int $(read_only write_only read_write no_init) = 0;
#for K in range; id
template <int N = 1> struct @layer("point") $K {
  template <class... A> @layer("point") $K(const A &...);
  @layer("coordinate") size_t $(get operator[])(int) const;
  @layer("ask") size_t size() const;
  @layer("coordinate") operator size_t() const;
};
template <int N> @layer("product") $K<N> operator*(const $K<N> &, const $K<N> &);
#end
template <int N = 1> struct @layer("groups") nd_range { @layer("bounds") nd_range(range<N> global, range<N> local); };
template <int N> nd_range(range<N>, range<N>) -> nd_range<N>;
template <int N = 1, bool Offset = true> struct @layer("point") item {
  @layer("coordinate") size_t $(get_id operator[])(int) const;
  @layer("same") id<N> get_id() const;
  @layer("coordinate") operator size_t() const;
  size_t get_linear_id() const;
  size_t get_range(int) const;
};
struct @layer("sub-group") sub_group {
  @layer("lane") id<1> get_local_id() const;
  @layer("lane") unsigned get_local_linear_id() const;
  @layer("sub-group rank") id<1> get_group_id() const;
  @layer("sub-group rank") unsigned get_group_linear_id() const;
  @layer("lanes") range<1> $(get_local_range get_max_local_range)() const;
  @layer("lanes") unsigned get_local_linear_range() const;
  @layer("size") range<1> get_group_range() const;
  @layer("size") unsigned get_group_linear_range() const;
  @layer("leader") bool leader() const;
  template <class... A> @layer("barrier") void barrier(const A &...) const;
};
template <int N = 1> struct @layer("group") group {
#for F R T in get_local_id, local id, id; get_group_id, group id, id; get_local_range, local range, range; get_group_range, group range, range
  @layer("$R") size_t $F(int) const;
  @layer("$R") $T<N> $F() const;
#end
  @layer("team rank") size_t get_local_linear_id() const;
  @layer("league rank") size_t get_group_linear_id() const;
  @layer("group size") size_t get_local_linear_range() const;
  @layer("leader") bool leader() const;
};
template <int N = 1> struct @layer("member") nd_item {
#for F R T in get_local_id, local id, id; get_global_id, global id, id; get_local_range, local range, range; get_group_range, group range, range; get_global_range, global range, range
  @layer("$R") size_t $F(int) const;
  @layer("$R") $T<N> $F() const;
#end
  @layer("group id") size_t get_group(int) const;
  @layer("ask") group<N> get_group() const;
  @layer("ask") sub_group get_sub_group() const;
  @layer("team rank") size_t get_local_linear_id() const;
  @layer("league rank") size_t get_group_linear_id() const;
  @layer("global rank") size_t get_global_linear_id() const;
  template <class... A> @layer("barrier") void barrier(const A &...) const;
};
template <class G, class... A> @layer("barrier") void group_barrier(G, const A &...);
template <class G, class T, class... A> @layer("collective") T $(reduce_over_group group_broadcast any_of_group all_of_group none_of_group)(G, T, const A &...);
template <class G, class T, class... A> @layer("exchange") T $(inclusive exclusive)_scan_over_group(G, T, const A &...);
template <class G, class T, class... A> @layer("exchange") T $(select_from_group permute_group_by_xor shift_group_left shift_group_right)(G, T, const A &...);
template <class T = void> struct $(plus multiplies minimum maximum bit_and bit_or bit_xor logical_and logical_or) {};
template <class T, int N> struct @packs vec { typedef T element_type;
  vec() = default; vec(const vec &) = default; vec &operator=(const vec &) = default;
  template <class First, class... A> vec(const First &, const A &...);
  @accessor T &$(x y z w r g b a s0 s1 s2 s3 s4 s5 s6 s7)();
  @accessor const T &$(x y z w r g b a s0 s1 s2 s3 s4 s5 s6 s7)() const;
  @accessor T &operator[](int);
  @accessor const T &operator[](int) const;
  template <class U> vec &operator$(+= -= *= /= |= &= ^=)(const U &);
  template <class U> vec operator$(+ - * / & | ^ << >>)(const U &) const;
  vec operator-() const;
  template <class To, auto... Rounding> vec<To, N> convert() const;
  template <class To> To as() const;
};
template <class T, int N> vec<T, N> operator$(+ - * /)(typename vec<T, N>::element_type, const vec<T, N> &);
#for S T in char, signed char; uchar, unsigned char; short, short; ushort, unsigned short; int, int; uint, unsigned; long, long; ulong, unsigned long; float, float; double, double
#for N in 2; 3; 4; 8; 16
typedef vec<$T, $N> $S$N;
#end
#end
template <class T, int N> T $(dot distance)(vec<T, N>, vec<T, N>);
template <class T, int N> T $(length fast_length)(vec<T, N>);
template <class T> T $(normalize fast_normalize rint sign clz ctz exp10 erfc tgamma lgamma sinpi cospi)(T);
template <class T> T cross(T, T);
template <class To, class From> To bit_cast(const From &);
struct __reduction {};
template <class... A> __reduction reduction(A &&...);
template <class... A> void atomic_fence(const A &...);

template <class T, access::address_space S = access::address_space::generic_space, access::decorated D = access::decorated::legacy> struct @layer("view") multi_ptr {
  template <class P> @layer("wrap") multi_ptr(const P &);
  @layer("data") T *$(get get_raw)() const;
  @layer("data") operator T *() const;
  @layer("element") T &operator[](ptrdiff_t) const;
  @layer("element") T &operator*() const;
};
template <class T> using $(local_ptr global_ptr) = multi_ptr<T>;
template <class T, int N> struct __row { typedef __rows<T, N> type; };
template <class T> struct __row<T, 0> { typedef T &type; };
template <class T, int N> struct @layer("rows") __rows { @layer("row") typename __row<T, N - 1>::type operator[](size_t) const; };
#for A K in local_accessor, scratch; accessor, device; host_accessor, host
template <class T, int N = 1, auto... P> struct @layer("accessor") @side("$K") $A { typedef T value_type;
  $A(const $A &) = default;
  template <class... X> @layer("access") $A(const X &...);
  @layer("row") typename __row<T, N ? N - 1 : 0>::type operator[](size_t) const;
  @layer("element") T &operator[](id<N>) const;
  @layer("element") operator T &() const;
  @layer("assign") const $A &operator=(const T &) const;
  @layer("same") multi_ptr<T> get_pointer() const;
  template <access::decorated> @layer("same") multi_ptr<T> get_multi_ptr() const;
  @layer("ask") size_t size() const;
};
template <class T, int N, class... X> $A(buffer<T, N>, X...) -> $A<T, N>;
#end
template <class T, int N = 1> struct buffer { template <class... A> buffer(A &&...);
  template <access_mode M = access_mode::read_write, target G = target::device, class... A> @layer("access") accessor<T, N> get_access(A &&...);
  template <class... A> @layer("access") host_accessor<T, N> get_host_access(A &&...);
};
template <class T, memory_order O, memory_scope S, access::address_space A = access::address_space::generic_space> struct atomic_ref {
  @layer("refer") explicit atomic_ref(T &);
  template <class... X> @layer("atomic") T $(load store exchange fetch_add fetch_sub fetch_min fetch_max fetch_and fetch_or fetch_xor)(const X &...) const;
  template <class... X> @layer("atomic") bool compare_exchange_$(weak strong)(X &&...) const;
  @layer("atomic") T operator$(+= -= &= |= ^= =)(T) const;
  @layer("atomic") T operator$(++ --)(int) const;
  @layer("atomic") operator T() const;
};

template <class T, access::address_space A = access::address_space::global_space> struct atomic {
  template <class P> @layer("wrap") atomic(const P &);
  template <class... X> @layer("atomic") T $(load store exchange fetch_add fetch_sub fetch_min fetch_max fetch_and fetch_or fetch_xor)(const X &...) const;
  template <class... X> @layer("atomic") bool compare_exchange_strong(X &&...) const;
};

struct @layer("event") event { event();
  @layer("wait") void $(wait wait_and_throw)();
  template <class L> @layer("wait") static void $(wait wait_and_throw)(const L &);
  template <class P> @layer("wait") unsigned long get_profiling_info() const;
};
struct @layer("selector") __selector {};
constexpr __selector $(default gpu cpu accelerator)_selector_v{};
namespace property {
namespace queue {
struct @layer("in order") in_order {};
struct @layer("selector") enable_profiling {};
}
}
#for Q R in queue, event; handler, void
struct @layer("$Q") $Q {
  $Q(const $Q &) = default;
  template <class... A> @layer("make queue") explicit $Q(const A &...);
  template <class Name = void, class... A> @layer("for") $R parallel_for(const A &...);
  template <class Name = void, class I, class... A> @layer("for") $R parallel_for(::std::initializer_list<I>, const A &...);
  template <class Name = void, class... A> @layer("task") $R single_task(const A &...);
  template <class... A> @layer("copy to") $R memcpy(void *to, const void *from, size_t, const A &...);
  template <class Unused = void, class From, class To, class... A> @layer("copy from") $R copy(From from, To to, const A &...);
  template <class Unused = void, class To, class... A> @layer("fill") $R $(memset fill)(To to, const A &...);
  template <class F> @layer("submit") event submit(F);
  template <class E> @layer("depend") void depends_on(const E &);
  void depends_on(::std::initializer_list<event>);
  @layer("wait") void $(wait wait_and_throw)();
};
#end
#for K S in device, device; shared, managed; host, pinned
template <class... A> @allocates("$S") void *$(malloc aligned_alloc)_$K(size_t, const A &...);
template <class T, class... A> @allocates("$S") T *$(malloc aligned_alloc)_$K(size_t, const A &...);
#end
template <class Where> @layer("free") void free(void *, const Where &);
template <class T, class U> @is("min") T min(T, U);
template <class T, class U> @is("max") T max(T, U);
template <class T> T $(abs fabs sqrt rsqrt cbrt exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh erf floor ceil round trunc popcount)(T);
template <class T, class... U> T $(pow pown powr atan2 hypot fmod fmin fmax copysign fma mad clamp mul24)(T, U...);
template <class T> bool $(isnan isinf isfinite signbit)(T);
namespace ext {
namespace oneapi {
namespace this_work_item {
template <int N> @layer("ask") nd_item<N> get_nd_item();
template <int N> @layer("ask") group<N> get_work_group();
@layer("ask") sub_group get_sub_group();
}
}
}
namespace native {
template <class T, class... U> T $(sqrt rsqrt exp exp2 log log2 sin cos tan recip divide powr)(T, U...);
}
}

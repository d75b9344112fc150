// The common parts of libcu++, Thrust and CUB. Value types that std also has are in the std files.
#model libcudacxx
#when c++
// Not all of cuda/*: many projects have a folder of that name.
#header cuda/std/* cuda/$(annotated_ptr atomic barrier bit cmath discard_memory functional iterator latch memory memory_resource)
#header cuda/$(pipeline ptx semaphore stream_ref type_traits utility version warp) cuda_awbarrier.h
#needs std cuda_runtime
#values CCCL_VERSION=2008002 CCCL_MAJOR_VERSION=2 CCCL_MINOR_VERSION=8
#space HD
namespace cuda::std {
using ::std::$(size_t ptrdiff_t nullptr_t byte initializer_list move forward declval addressof uintptr_t intptr_t);
using ::std::$(int uint)$(8 16 32 64)_t;
using ::std::$(integral_constant bool_constant true_type false_type void_t integer_sequence index_sequence make_index_sequence tuple_size);
using ::std::$(enable_if conditional decay common_type remove_cv remove_cvref remove_const remove_reference remove_pointer)$(,_t);
using ::std::$(make_signed make_unsigned underlying_type invoke_result tuple_element type_identity remove_volatile remove_extent)$(,_t);
using ::std::$(remove_all_extents add_const add_volatile add_cv add_pointer add_lvalue_reference add_rvalue_reference)$(,_t);
using ::std::$(make_integer_sequence index_sequence_for tuple_size_v alignment_of negation ratio iterator_traits as_const is_constant_evaluated);
using ::std::$(conjunction disjunction)$(,_v);
using ::std::is_$(null_pointer fundamental scalar volatile array function reference lvalue_reference rvalue_reference)$(,_v);
using ::std::is_$(class union pod empty polymorphic)$(,_v);
using ::std::is_$(same base_of convertible integral floating_point arithmetic signed unsigned pointer void const enum trivially_copyable)$(,_v);
using ::std::memory_order$(,_relaxed,_consume,_acquire,_release,_acq_rel,_seq_cst);
using ::$(abs fabs sqrt exp log log2 pow sin cos tan tanh floor ceil round fmin fmax fma isnan isinf isfinite memcpy memset);
struct identity { template <class T> constexpr T &&operator()(T &&) const; };
}
namespace cuda {
using ::std::memory_order$(,_relaxed,_consume,_acquire,_release,_acq_rel,_seq_cst);
enum thread_scope { thread_scope_system, thread_scope_device, thread_scope_block, thread_scope_thread = 10 };
void atomic_thread_fence(memory_order, thread_scope = thread_scope_system);
template <class A, class B> constexpr A round_$(up down)(A, B);
template <class A, class B> @is("ceil_div") constexpr A ceil_div(A, B);
template <class T = void> struct $(minimum maximum) { template <class A> constexpr A operator()(const A &, const A &) const; };
template <size_t Alignment> struct aligned_size_t { size_t value; constexpr explicit aligned_size_t(size_t); constexpr operator size_t() const; };
template <thread_scope Scope, class Completion = void> struct barrier { struct arrival_token {};
  barrier() = default; barrier(ptrdiff_t count); @atomic arrival_token arrive(ptrdiff_t = 1); @atomic void arrive_and_drop();
  @barrier void wait(arrival_token &&) const; @barrier void arrive_and_wait(); };
template <thread_scope Scope, class Completion> void init(barrier<Scope, Completion> *, ptrdiff_t count);
enum class pipeline_role { producer, consumer };
template <thread_scope Scope, unsigned char Stages> struct pipeline_shared_state {};
template <thread_scope Scope> struct pipeline { bool quit();
  @barrier void $(producer_acquire consumer_wait)();
  void $(producer_commit consumer_release)();
};
pipeline<thread_scope_thread> make_pipeline();
template <class G, thread_scope Scope, unsigned char Stages, class... A> @barrier pipeline<Scope> make_pipeline(const G &, pipeline_shared_state<Scope, Stages> *, A...);
template <unsigned char Prior> void pipeline_consumer_wait_prior(pipeline<thread_scope_thread> &);
template <class Size, class Sync> @fetches void memcpy_async(void *dst, const void *src, Size, Sync &);
template <class G, class Size, class Sync> @fetches void memcpy_async(const G &, void *dst, const void *src, Size, Sync &);
template <class T> struct counting_iterator { counting_iterator(T); T operator*() const; };
template <class T> counting_iterator<T> make_counting_iterator(T);
}

#model thrust
#when c++
#header thrust/*
#needs std vectors
#values THRUST_VERSION=200802 THRUST_MAJOR_VERSION=2 THRUST_MINOR_VERSION=8
#space HD
namespace thrust {
using ::std::$(tuple_size tuple_element iterator_traits);
struct __policy { template <class Stream> __policy on(Stream) const; template <class Allocator> __policy operator()(Allocator &&) const; };
constexpr __policy $(host device seq){};
#for N in cuda; hip; omp
namespace $N {
constexpr __policy par$(,_nosync){};
}
#end
template <class T> struct device_reference { operator T() const;
  device_reference &operator$(= += -= *= /=)(const T &);
};
#for I R W in device_ptr, device_reference<T>, @pointer("device"); counting_iterator, T,; constant_iterator, T,
template <class T> struct $W $I { typedef T value_type; typedef ptrdiff_t difference_type; typedef T *pointer; typedef $R reference;
  typedef ::std::random_access_iterator_tag iterator_category;
  $I(); template <class U> $I(const U &); @accessor T *get() const; $R operator*() const; $R operator[](ptrdiff_t) const;
  $I operator$(+ -)(ptrdiff_t) const;
  $I &operator$(+= -=)(ptrdiff_t);
  $I &operator$(++ --)();
  ptrdiff_t operator-(const $I &) const;
  bool operator$(== != <)(const $I &) const;
};
#end
template <class T> @is("same") device_ptr<T> device_pointer_cast(T *);
template <class T> @accessor @is("pointer") T *raw_pointer_cast($(const device_ptr<T> &, T *));
template <class T> counting_iterator<T> make_counting_iterator(T);
template <class T> constant_iterator<T> make_constant_iterator(T);
#for I in zip; transform; permutation; reverse; discard; transform_output
template <class... T> struct $I_iterator { template <class... A> $I_iterator(A...); ptrdiff_t operator-(const $I_iterator &) const;
  $I_iterator operator$(+ -)(ptrdiff_t) const;
};
template <class... T> $I_iterator<T...> make_$I_iterator(T...);
#end
template <class T = void> struct $(minimum maximum) { template <class A> constexpr A operator()(const A &, const A &) const; };
template <class T = void> struct identity { template <class A> constexpr A operator()(const A &) const; };
#for E in default_random_engine; minstd_rand; ranlux24; taus88
struct $E { explicit $E(unsigned seed = 1); unsigned operator()(); void seed(unsigned = 1); void discard(unsigned long long); };
#end
#for D T in uniform_int, int; uniform_real, double; normal, double
template <class T = $T> struct $D_distribution { explicit $D_distribution(T = 0, T = 1); template <class Engine> T operator()(Engine &); };
#end
namespace random {
using ::thrust::$(default_random_engine minstd_rand uniform_int_distribution uniform_real_distribution normal_distribution);
}

// The algorithms take an optional policy first, with which they also run on the device.
template <class... A> void $(sort stable_sort sort_by_key stable_sort_by_key fill sequence tabulate generate reverse replace replace_if)(A &&...);
template <class... A> void $(scatter scatter_if shuffle for_each for_each_n fill_n uninitialized_fill)(A &&...);
template <class I> ptrdiff_t distance(I, I);
template <class... A> ptrdiff_t $(count count_if)(A &&...);
template <class... A> bool $(equal is_sorted all_of any_of none_of)(A &&...);
template <class I, class... A> I $(remove remove_if unique partition find find_if min_element max_element)(I, I, A...);
template <class I, class... A> I $(remove remove_if unique partition find find_if min_element max_element)(__policy, I, I, A...);
template <class I, class O, class... A> O $(copy copy_if transform gather inclusive_scan exclusive_scan adjacent_difference)(I, I, O, A...);
template <class I, class O, class... A> O $(copy copy_if transform gather inclusive_scan exclusive_scan adjacent_difference)(__policy, I, I, O, A...);
template <class I, class T, class... A> T reduce(I, I, T, A...);
template <class I, class T, class... A> T reduce(__policy, I, I, T, A...);
template <class I> typename iterator_traits<I>::value_type reduce(I, I);
template <class I> typename iterator_traits<I>::value_type reduce(__policy, I, I);
template <class I, class F, class T, class... A> T $(transform_reduce inner_product)(I, I, F, T, A...);
template <class I, class F, class T, class... A> T $(transform_reduce inner_product)(__policy, I, I, F, T, A...);

#space
template <class T> @allocates("thrust") device_ptr<T> device_malloc(size_t count);
template <class T> @frees("thrust") void device_free(device_ptr<T> pointer);
struct system_error : ::std::runtime_error {};
#for V P R E in device_vector, device_ptr<T>, device_reference<T>, device; host_vector, T *, T &, host
template <class T, class Allocator = void> struct @elements("$E") $V { typedef T value_type; typedef size_t size_type; typedef $P pointer; typedef $P iterator;
  $V(); explicit $V(size_t count); $V(size_t count, const T &value); $V(const $V &); ~$V(); $V(::std::initializer_list<T>);
  template <class Other, class = typename ::std::enable_if<__is_class(Other)>::type> $V(const Other &);
  template <class It, class = typename ::std::enable_if<!::std::is_integral<It>::value>::type> $V(It first, It last);
  $V &operator=(const $V &); template <class Other> $V &operator=(const Other &);
  size_t $(size capacity)() const;
  bool empty() const; void resize(size_t count, const T & = T()); void reserve(size_t); void push_back(const T &); void swap($V &);
  void $(clear shrink_to_fit pop_back)();
  iterator erase(iterator, iterator); @accessor $R operator[](size_t) const;
  @accessor $R $(front back)() const;
  @accessor $P $(data begin end cbegin cend)() const;
};
#end
}

#for N H R in cub, cub/*, cuda; hipcub, hipcub/*, hip
#model $N
#when c++
#header $H
#needs std $R_runtime bfloat16
#define $(CubDebug HipcubDebug)(status) (status)
#define CubDebugExit(status) ((status) ? exit(1) : (void)0)
#space HD
namespace $N {
struct $(Sum Min Max) { template <class T> T operator()(const T &, const T &) const; };
struct NullType {};
template <class K, class V> struct KeyValuePair { K key; V value; KeyValuePair() = default; KeyValuePair(const K &key, const V &value); };
struct $(ArgMin ArgMax) { template <class T> T operator()(const T &, const T &) const; };
template <class T> struct DoubleBuffer { T *d_buffers[2]; int selector; DoubleBuffer(); DoubleBuffer(T *, T *);
  T *$(Current Alternate)();
};
enum BlockReduceAlgorithm { BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY, BLOCK_REDUCE_RAKING, BLOCK_REDUCE_WARP_REDUCTIONS };
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };
#for A U in Load, LOAD; Store, STORE
enum Block$AAlgorithm { BLOCK_$U_DIRECT, BLOCK_$U_STRIPED, BLOCK_$U_VECTORIZE, BLOCK_$U_TRANSPOSE, BLOCK_$U_WARP_TRANSPOSE };
#end
#for C F in Reduce, Reduce Sum Min Max ArgMin ArgMax ReduceByKey; SegmentedReduce, Reduce Sum Min Max ArgMin ArgMax; \
  Scan, ExclusiveSum InclusiveSum ExclusiveScan InclusiveScan; Select, Flagged If Unique; Partition, Flagged If; \
  RadixSort, SortKeys SortPairs SortKeysDescending SortPairsDescending; MergeSort, SortKeys SortPairs StableSortKeys StableSortPairs; \
  SegmentedRadixSort, SortKeys SortPairs SortKeysDescending SortPairsDescending; Histogram, HistogramEven HistogramRange; \
  SegmentedSort, SortKeys SortPairs SortKeysDescending SortPairsDescending; RunLengthEncode, Encode NonTrivialRuns
struct Device$C {
  template <class... A> @queues static $RError_t $($F)(void *storage, size_t &bytes, A &&...);
};
#end

// The collectives of a block or warp synchronise its threads, and own their TempStorage.
#space DEV
unsigned $(LaneId WarpId)();
int RowMajorTid(int, int, int);
template <int Width, class T> T Shuffle$(Up Down)(T value, int offset, int edge, unsigned mask);
template <int Width, class T> T ShuffleIndex(T value, int lane, unsigned mask);
template <class... A> void $(Load Store)Direct$(Blocked Striped WarpStriped)(int thread, A &&...);
#for C E in Block, @barrier @together("block"); Warp, @together("warp")
template <class T, int... Shape> struct $CReduce { struct TempStorage {}; $CReduce(); $CReduce(const TempStorage &);
  template <class U, class... A> $E T $(Sum Reduce HeadSegmentedSum TailSegmentedSum)(const U &input, A...);
};
template <class T, int... Shape> struct $CScan { struct TempStorage {}; $CScan(); $CScan(const TempStorage &);
  template <class U, class... A> $E void $(Inclusive Exclusive)$(Sum Scan)(const U &input, A &&...);
};
template <class T, int... Shape> struct $CLoad { struct TempStorage {}; $CLoad(); $CLoad(const TempStorage &);
  template <class In, class Items, class... A> $E @alone void Load(In, Items &, A...); };
template <class T, int... Shape> struct $CStore { struct TempStorage {}; $CStore(); $CStore(const TempStorage &);
  template <class Out, class Items, class... A> $E @alone void Store(Out, const Items &, A...); };
#end
template <class T, int... Shape> struct BlockExchange { struct TempStorage {}; BlockExchange(); BlockExchange(const TempStorage &);
  template <class... A> @barrier @together("block") void $(StripedToBlocked BlockedToStriped ScatterToBlocked ScatterToStriped)(A &&...);
};
template <class T, int... Shape> struct BlockAdjacentDifference { struct TempStorage {};
  BlockAdjacentDifference(); BlockAdjacentDifference(const TempStorage &);
  template <class... A> @barrier @together("block") void Subtract$(Left Right)$(,PartialTile)(A &&...);
};
template <class K, int Threads, int Items, class V = NullType, int... More> struct BlockRadixSort { struct TempStorage {};
  BlockRadixSort(); BlockRadixSort(const TempStorage &);
  template <class... A> @barrier @together("block") void Sort$(,Descending)$(,BlockedToStriped)(A &&...);
};
}
#end

#model cub
#values CUB_VERSION=200802 CUB_MAJOR_VERSION=2 CUB_MINOR_VERSION=8 CUB_PTX_WARP_THREADS=32

// The device-wide algorithms of rocPRIM, which the host calls.
#model rocprim
#when c++
#header rocprim/rocprim.hpp
#needs std hip_runtime
#space HD
namespace rocprim {
template <class T = void> struct $(plus minus multiplies minimum maximum) { T operator()(const T &, const T &) const; };
template <class T = void> struct $(less greater equal_to) { bool operator()(const T &, const T &) const; };
template <class T> struct double_buffer { double_buffer(); double_buffer(T *, T *); void swap();
  T *$(current alternate)() const;
};
struct default_config {};
#for F in reduce; reduce_by_key; segmented_reduce; inclusive_scan; exclusive_scan; inclusive_scan_by_key; exclusive_scan_by_key; \
  select; unique; partition; run_length_encode; merge; merge_sort
template <class Config = default_config, class... A> HOST hipError_t $F(void *storage, size_t &bytes, A &&...);
#end
template <class Config = default_config, class... A> HOST hipError_t $(,segmented_)radix_sort_$(keys pairs)$(,_desc)(void *storage, size_t &bytes, A &&...);
}

// The C++ library's clocks, random numbers, atomics and threads.
#model std
#when c++
namespace std::chrono {
template <class Rep, class Period = ratio<1>> struct duration { typedef Rep rep; typedef Period period; Rep __count;
  duration() = default; constexpr explicit duration(const Rep &); template <class R, class P> constexpr duration(const duration<R, P> &);
  constexpr Rep count() const; static constexpr duration zero();
  constexpr duration &operator$(+= -=)(const duration &);
  constexpr duration operator$(+ -)(const duration &) const;
  constexpr duration operator$(* /)(const Rep &) const;
  constexpr bool operator$(== != < > <= >=)(const duration &) const;
};
#for N P in nanoseconds, nano; microseconds, micro; milliseconds, milli; seconds, ratio<1>; minutes, ratio<60>; hours, ratio<3600>
typedef duration<long, $P> $N;
#end
template <class Clock, class Duration = nanoseconds> struct time_point { Duration __since; constexpr time_point();
  constexpr Duration time_since_epoch() const; constexpr Duration operator-(const time_point &) const;
  template <class R, class P> constexpr time_point operator$(+ -)(const duration<R, P> &) const;
  constexpr bool operator$(== != < > <= >=)(const time_point &) const;
};
#for C in steady_clock; system_clock
struct $C { typedef nanoseconds duration; typedef long rep; typedef nano period; typedef ::std::chrono::time_point<$C> time_point;
  static time_point now(); static time_t to_time_t(const time_point &); };
#end
typedef system_clock high_resolution_clock;
template <class To, class R, class P> constexpr To duration_cast(const duration<R, P> &);
}

namespace std {
struct random_device { typedef unsigned result_type; random_device(); @atomic unsigned operator()(); };
struct seed_seq { template <class T> seed_seq(initializer_list<T>); template <class It> seed_seq(It, It); };
#for E in mt19937; mt19937_64; minstd_rand; minstd_rand0; ranlux24; ranlux48; knuth_b; default_random_engine
struct $E { typedef unsigned long result_type; unsigned long __state; explicit $E(result_type seed = 1); explicit $E(seed_seq &);
  result_type operator()(); void seed(result_type = 1); void discard(unsigned long long);
  static constexpr result_type $(min max)();
};
#end
// These keep no state of their own between calls, so threads can share one.
#for D T in uniform_int, int; uniform_real, double; exponential, double; cauchy, double; weibull, double; geometric, int
template <class T = $T> struct $D_distribution { typedef T result_type; $D_distribution(); explicit $D_distribution(double, double = 1);
  template <class Engine> T operator()(Engine &) const; };
#end
#for D T in normal, double; lognormal, double; gamma, double; poisson, int; binomial, int
template <class T = $T> struct $D_distribution { typedef T result_type; $D_distribution(); explicit $D_distribution(double, double = 1);
  template <class Engine> T operator()(Engine &); void reset(); };
#end
struct bernoulli_distribution { explicit bernoulli_distribution(double = 0.5); template <class Engine> bool operator()(Engine &) const; };

enum memory_order { memory_order_relaxed, memory_order_consume, memory_order_acquire, memory_order_release, memory_order_acq_rel,
  memory_order_seq_cst };
struct atomic_flag { atomic_flag() = default; constexpr atomic_flag(bool); @atomic bool test_and_set(memory_order = memory_order_seq_cst);
  @atomic void clear(memory_order = memory_order_seq_cst); };
#define ATOMIC_FLAG_INIT { false }
#for N T in bool, bool; char, char; int, int; uint, unsigned; long, long; ulong, unsigned long; llong, long long; \
  ullong, unsigned long long; size_t, size_t; int32_t, int; uint32_t, unsigned; int64_t, long; uint64_t, unsigned long
typedef atomic<$T> atomic_$N;
#end
void atomic_$(thread signal)_fence(memory_order);
template <class T, class... A> @atomic T atomic_$(fetch_add fetch_sub fetch_and fetch_or exchange load)$(,_explicit)(atomic<T> *, A...);
template <class T, class... A> @atomic void atomic_store$(,_explicit)(atomic<T> *, A...);

#for M in mutex; recursive_mutex; timed_mutex; shared_mutex
struct $M { constexpr $M(); $M(const $M &) = delete; $M &operator=(const $M &) = delete; @locks bool try_lock();
  @locks void lock$(,_shared)();
  @unlocks void unlock$(,_shared)();
};
#end
#for G in lock_guard; unique_lock; shared_lock
template <class Mutex> struct @guard $G { @locks explicit $G(Mutex &); template <class Tag> @locks $G(Mutex &, Tag); ~$G();
  @locks void lock(); @unlocks void unlock();
};
#end
template <class... Mutex> struct @guard scoped_lock { @locks explicit scoped_lock(Mutex &...); ~scoped_lock(); };
struct once_flag { constexpr once_flag(); };
template <class F, class... A> @atomic void call_once(once_flag &, F &&, A &&...);
struct condition_variable { condition_variable(); template <class... A> @atomic void wait(unique_lock<mutex> &, A...);
  @atomic void notify_$(one all)();
};
struct thread { struct id {}; thread(); thread(thread &&); ~thread(); template <class F, class... A> explicit thread(F &&, A &&...);
  thread &operator=(thread &&); bool joinable() const; id get_id() const; static unsigned hardware_concurrency();
  void $(join detach)();
};
template <class T> struct future { future(); future(future &&); ~future(); future &operator=(future &&); T get(); void wait() const; bool valid() const; };
enum class launch { async = 1, deferred };
namespace this_thread {
thread::id get_id();
void yield();
template <class Time> void sleep_$(for until)(const Time &);
}
}

#for M N X in std, std,; libcudacxx, cuda::std, HD; libcudacxx, cuda, HD
#model $M
#when c++
#space $X
namespace $N {
#for A P in atomic, T; atomic_ref, T &
template <class T, int Scope = 0> struct $A { typedef T value_type; T __value;
  $A() = default; constexpr $A($P); $A &operator=(const $A &) = delete;
  bool is_lock_free() const; @atomic operator T() const; @atomic T load(int order = 5) const; @atomic void store(T, int order = 5); @atomic T exchange(T, int order = 5);
  @atomic bool compare_exchange_$(weak strong)(T &expected, T, int order = 5, int on_failure = 5);
  template <class U> @atomic T fetch_$(add sub and or xor min max)(U, int order = 5);
  @atomic T operator$(= += -= &= |= ^=)(T);
  @atomic T operator$(++ --)($(,int));
  @atomic void wait(T, int order = 5) const;
  @atomic void notify_$(one all)();
};
#end
}
#end

// The C++ library's containers, iterators and algorithms.
#model std
#when c++
namespace std {
struct $(input output)_iterator_tag {};
struct forward_iterator_tag : input_iterator_tag {};
struct bidirectional_iterator_tag : forward_iterator_tag {};
struct random_access_iterator_tag : bidirectional_iterator_tag {};
template <class I> struct iterator_traits {
  typedef typename I::value_type value_type; typedef typename I::difference_type difference_type; typedef typename I::pointer pointer;
  typedef typename I::reference reference; typedef typename I::iterator_category iterator_category; };
template <class T> struct iterator_traits<T *> { typedef typename remove_cv<T>::type value_type; typedef ptrdiff_t difference_type;
  typedef T *pointer; typedef T &reference; typedef random_access_iterator_tag iterator_category; };

// The iterator of node-based containers, and that of vector, deque and string. T may be const.
template <class T> struct __node_iterator {
  typedef typename remove_cv<T>::type value_type; typedef ptrdiff_t difference_type; typedef T *pointer; typedef T &reference;
  typedef bidirectional_iterator_tag iterator_category;
  T *__at;
  constexpr20 __node_iterator(); template <class U> constexpr20 __node_iterator(const __node_iterator<U> &);
  @accessor constexpr20 T &operator*() const; @accessor constexpr20 T *operator->() const;
  constexpr20 __node_iterator &operator$(++ --)();
  constexpr20 __node_iterator operator$(++ --)(int);
  template <class U> constexpr20 bool operator$(== !=)(const __node_iterator<U> &) const;
};
template <class T> struct @pointer("iterator") __random_iterator {
  typedef typename remove_cv<T>::type value_type; typedef ptrdiff_t difference_type; typedef T *pointer; typedef T &reference;
  typedef random_access_iterator_tag iterator_category;
  T *__at;
  constexpr20 __random_iterator(); template <class U> constexpr20 __random_iterator(const __random_iterator<U> &);
  @accessor constexpr20 T &operator*() const; @accessor constexpr20 T *operator->() const;
  constexpr20 __random_iterator &operator$(++ --)();
  constexpr20 __random_iterator operator$(++ --)(int);
  template <class U> constexpr20 bool operator$(== != < > <= >=)(const __random_iterator<U> &) const;
  constexpr20 __random_iterator base() const;
  template <class U> constexpr20 ptrdiff_t operator-(const __random_iterator<U> &) const;
  constexpr20 __random_iterator operator$(+ -)(ptrdiff_t) const;
  constexpr20 __random_iterator &operator$(+= -=)(ptrdiff_t);
  @accessor constexpr20 T &operator[](ptrdiff_t) const;
};
template <class T> @is("advance") constexpr20 __random_iterator<T> operator+(ptrdiff_t, const __random_iterator<T> &);
template <class C> struct back_insert_iterator { back_insert_iterator &operator=(const typename C::value_type &);
  back_insert_iterator &operator$(* ++)();
};
template <class C> back_insert_iterator<C> back_inserter(C &);
#for Q in ; const
#for F in begin; end; data
template <class C> @accessor constexpr auto $F($Q C &c) -> decltype(c.$F());
#end
#end
template <class T, size_t N> @accessor constexpr T *$(begin end data)(T (&)[N]);
template <class C> constexpr auto size(const C &c) -> decltype(c.size());
template <class T, size_t N> constexpr size_t size(const T (&)[N]) { return N; }
template <class I> constexpr ptrdiff_t distance(I, I);
template <class I> constexpr I $(next prev)(I, ptrdiff_t = 1);
template <class I> constexpr void advance(I &, ptrdiff_t);

#for C I E in vector, __random_iterator, host; deque, __random_iterator, host; list, __node_iterator, nodes
template <class T, class Allocator = allocator<T>> struct @elements("$E") $C {
  typedef T value_type; typedef size_t size_type; typedef ptrdiff_t difference_type; typedef T *pointer; typedef Allocator allocator_type;
  typedef T &reference; typedef const T &const_reference;
  typedef $I<T> iterator, reverse_iterator; typedef $I<const T> const_iterator, const_reverse_iterator;
  T *__first, *__last, *__limit;
  $C(); explicit $C(size_t count); $C(size_t count, const T &value); $C(initializer_list<T>); $C(const $C &); $C($C &&); ~$C();
  template <class It, class = typename enable_if<!is_integral<It>::value>::type> $C(It first, It last);
  $C &operator=($(const $C &, $C &&, initializer_list<T>));
  size_t $(size capacity max_size)() const;
  bool empty() const; void resize(size_t count); void resize(size_t count, const T &value); void reserve(size_t count); void swap($C &);
  void $(clear pop_back pop_front shrink_to_fit)();
  void push_$(back front)(const T &);
  template <class... A> T &emplace_$(back front)(A &&...);
  template <class... A> void $(assign sort reverse unique remove remove_if)(const A &...);
  iterator insert(const_iterator, const T &); iterator insert(const_iterator, initializer_list<T>);
  template <class A, class B> iterator insert(const_iterator, A, B);
  iterator erase(const_iterator); iterator erase(const_iterator, const_iterator);
  bool operator$(== != <)(const $C &) const;
#for Q in ; const
  @accessor $Q T &$(operator[] at)(size_t) $Q;
  @accessor $Q T &$(front back)() $Q;
  @accessor $Q T *data() $Q;
  @accessor $I<$Q T> $(begin end rbegin rend)() $Q;
#end
  @accessor const_iterator $(cbegin cend)() const;
};
#end

#for C P in map, class Less = less<K>; multimap, class Less = less<K>; unordered_map, class Hash = hash<K>
template <class K, class V, $P, class... More> struct @elements("nodes") $C {
  typedef K key_type; typedef V mapped_type; typedef pair<const K, V> value_type; typedef size_t size_type;
  typedef __node_iterator<value_type> iterator, reverse_iterator; typedef __node_iterator<const value_type> const_iterator;
  $C(); $C(initializer_list<value_type>); $C(const $C &); ~$C(); template <class It> $C(It, It); $C &operator=(const $C &);
  size_t size() const; bool empty() const; size_t count(const K &) const; bool contains(const K &) const;
  V &operator[](const K &); // inserts, so it changes the map
  void clear(); void reserve(size_t); void swap($C &); size_t erase(const K &); iterator erase(const_iterator);
  pair<iterator, bool> insert(const value_type &); template <class It> void insert(It, It);
  template <class... A> pair<iterator, bool> $(emplace try_emplace insert_or_assign)(A &&...);
#for Q in ; const
  @accessor $Q V &at(const K &) $Q;
  @accessor __node_iterator<$Q value_type> $(begin end rbegin rend)() $Q;
  @accessor __node_iterator<$Q value_type> $(find lower_bound upper_bound)(const K &) $Q;
  @accessor pair<__node_iterator<$Q value_type>, __node_iterator<$Q value_type>> equal_range(const K &) $Q;
#end
  @accessor const_iterator $(cbegin cend)() const;
};
#end

#for C P in set, class Less = less<K>; multiset, class Less = less<K>; unordered_set, class Hash = hash<K>
template <class K, $P, class... More> struct @elements("nodes") $C {
  typedef K key_type, value_type; typedef size_t size_type; typedef __node_iterator<const K> iterator, const_iterator, reverse_iterator;
  $C(); $C(initializer_list<K>); $C(const $C &); ~$C(); template <class It> $C(It, It); $C &operator=(const $C &);
  size_t size() const; bool empty() const; size_t count(const K &) const; bool contains(const K &) const;
  void clear(); void reserve(size_t); void swap($C &); size_t erase(const K &); iterator erase(iterator);
  pair<iterator, bool> insert(const K &); template <class It> void insert(It, It); template <class... A> pair<iterator, bool> emplace(A &&...);
  @accessor iterator $(begin end cbegin cend rbegin rend)() const;
  @accessor iterator $(find lower_bound upper_bound)(const K &) const;
};
#end

#for C in queue; stack; priority_queue
template <class T, class... More> struct @elements("nodes") $C { typedef T value_type; $C(); $C(const $C &); ~$C();
  size_t size() const; bool empty() const; void push(const T &); void pop(); template <class... A> void emplace(A &&...);
  @accessor T &$(top front back)();
  @accessor const T &$(top front back)() const;
};
#end

template <class T> struct @elements("host") valarray { typedef T value_type; valarray(); explicit valarray(size_t); valarray(const T &, size_t); ~valarray();
  size_t size() const; void resize(size_t, T = T()); @accessor T &operator[](size_t); @accessor const T &operator[](size_t) const;
  T $(sum min max)() const;
};
template <size_t N> struct bitset { constexpr bitset(unsigned long long = 0); constexpr bool operator[](size_t) const; constexpr size_t size() const;
  bool test(size_t) const; size_t count() const; unsigned long to_ulong() const; bitset &set(size_t, bool = true);
  bool $(any none all)() const;
};

// Algorithms. Whatever follows the range is left open.
namespace execution {
struct $(sequenced parallel parallel_unsequenced unsequenced)_policy {};
constexpr sequenced_policy seq{};
constexpr parallel_policy par{};
constexpr parallel_unsequenced_policy par_unseq{};
constexpr unsequenced_policy unseq{};
}
template <class I, class... A> @writes("0") constexpr20 void $(sort reverse make_heap push_heap pop_heap sort_heap fill iota generate replace replace_if)(I first, I last, const A &...);
template <class I, class... A> @writes("0") constexpr20 void $(nth_element partial_sort)(I first, I middle, I last, const A &...);
template <class I, class... A> @writes("0") void $(stable_sort shuffle random_shuffle)(I first, I last, A &&...);
template <class I, class... A> @writes("0") constexpr20 I $(unique remove remove_if partition rotate)(I first, I last, const A &...);
template <class I, class... A> @accessor @reads("0") constexpr20 I $(find find_if find_if_not lower_bound upper_bound adjacent_find)(I first, I last, const A &...);
template <class I, class... A> @accessor @reads("0") constexpr I $(min max)_element(I first, I last, const A &...);
template <class I, class... A> @accessor @reads("0") constexpr pair<I, I> $(minmax_element equal_range)(I first, I last, const A &...);
template <class I, class... A> @accessor @reads("0") constexpr20 bool $(all_of any_of none_of equal is_sorted binary_search lexicographical_compare)(I first, I last, const A &...);
template <class I, class... A> constexpr20 bool $(next prev)_permutation(I first, I last, const A &...);
template <class I, class A> @accessor @reads("0") constexpr20 ptrdiff_t $(count count_if)(I first, I last, const A &);
template <class I, class F> constexpr20 F for_each(I first, I last, F);
template <class I, class O> @reads("0") @writes("2") constexpr20 O $(copy move reverse_copy swap_ranges)(I first, I last, O out);
template <class I, class O> @reads("0") constexpr20 O copy_backward(I first, I last, O out);
template <class I, class O, class... A> @reads("0") @writes("2") constexpr20 O $(copy_if partial_sum inclusive_scan exclusive_scan adjacent_difference)(I first, I last, O out, const A &...);
template <class I, class O, class F> @reads("0") @writes("2") constexpr20 O transform(I first, I last, O out, F);
template <class I, class J, class O, class F> @reads("02") @writes("3") constexpr20 O transform(I first, I last, J second, O out, F);
template <class I, class O> @reads("0") @writes("2") constexpr20 O copy_n(I first, size_t count, O out);
template <class O, class A> @writes("0") constexpr20 O $(fill_n generate_n)(O out, size_t count, const A &);
template <class I, class F> constexpr20 I for_each_n(I first, size_t count, const F &);
template <class I, class J, class O, class... A> constexpr20 O $(merge set_union set_intersection set_difference)(I, I, J, J, O out, const A &...);
template <class I, class T, class... A> @accessor @reads("0") constexpr20 T $(accumulate reduce)(I first, I last, T start, const A &...);
template <class I> @accessor @reads("0") constexpr20 typename iterator_traits<I>::value_type reduce(I first, I last);
template <class I, class J, class T, class... A> @accessor @reads("0") constexpr20 T inner_product(I first, I last, J second, T start, const A &...);
template <class T> constexpr pair<const T &, const T &> minmax(const T &, const T &);
template <class A, class B> constexpr typename common_type<A, B>::type $(gcd lcm)(A, B);
}
namespace __gnu_parallel {
using ::std::$(sort stable_sort find find_if count count_if accumulate transform min_element max_element partial_sum nth_element);
}

// Cooperative groups, and the pipelines and barriers that work with them.
#model groups
#header cooperative_groups.h cooperative_groups/* hip/hip_cooperative_groups.h
#needs std_core
#when gpu
#space DEV
namespace cooperative_groups {
struct @group thread_group {
  @barrier void sync() const;
  unsigned $(size num_threads thread_rank)() const;
};
struct @group("block") thread_block : thread_group {
  @barrier static void sync();
  static unsigned $(size num_threads thread_rank)();
  static dim3 $(group_index thread_index group_dim dim_threads)();
};
#for G E in grid_group, grid; multi_grid_group, many; cluster_group, many
struct @group("$E") $G : thread_group { \
  @barrier void sync() const; bool is_valid() const; unsigned long long size() const; unsigned long long num_threads() const; \
  unsigned long long thread_rank() const; unsigned long long num_blocks() const; unsigned long long block_rank() const; \
  dim3 group_dim() const; dim3 dim_blocks() const; dim3 block_index() const; template <class T> T *map_shared_rank(T *, int) const; };
#end
#for W M in nohip, unsigned; hip, unsigned long long
#when gpu $W
struct @group("lanes") coalesced_group : thread_group {
  @barrier void sync() const;
  unsigned $(size num_threads thread_rank meta_group_rank meta_group_size)() const;
  template <class T> T shfl$(,_up,_down)(T value, int lane) const;
  int $(any all)(int predicate) const;
  $M ballot(int predicate) const;
  template <class T> $M match_any(T value) const;
  template <class T> $M match_all(T value, int &predicate) const;
};
template <unsigned Size, class Parent = void> struct @group("tile") thread_block_tile : thread_group {
  template <class Other> thread_block_tile(const thread_block_tile<Size, Other> &);
  @barrier void sync() const;
  static constexpr unsigned $(size num_threads)() { return Size; }
  unsigned $(thread_rank meta_group_rank meta_group_size)() const;
  template <class T> T shfl$(,_up,_down,_xor)(T value, int lane) const;
  int $(any all)(int predicate) const;
  $M ballot(int predicate) const;
  template <class T> $M match_any(T value) const;
  template <class T> $M match_all(T value, int &predicate) const;
};
#end
#when gpu
template <unsigned MaxSize = 1024> struct block_tile_memory {};
#word @is("group")
thread_block this_thread_block();
template <unsigned MaxSize> thread_block this_thread_block(block_tile_memory<MaxSize> &);
grid_group this_grid();
multi_grid_group this_multi_grid();
cluster_group this_cluster();
coalesced_group coalesced_threads();
thread_block_tile<1> this_thread();
template <unsigned Size, class G> thread_block_tile<Size, G> tiled_partition(const G &);
thread_group tiled_partition(const thread_group &, unsigned size);
#word @collective
template <class G, class T> coalesced_group $(labeled binary)_partition(const G &, T);
template <class G> @barrier void $(sync synchronize)(const G &);
template <class G> @waits_somehow void wait(const G &);
template <unsigned Stages, class G> @waits_somehow void wait_prior(const G &);
template <class G> unsigned $(thread_rank group_size)(const G &);
template <class G, class T, class Size> @waits_somehow @fetches void memcpy_async(const G &, T *dst, const T *src, const Size &);
template <class G, class T> @waits_somehow @fetches void memcpy_async(const G &, T *dst, size_t, const T *src, size_t);
template <class T> struct $(plus less greater bit_and bit_or bit_xor) { T operator()(T, T) const; };
template <class G, class T, class Op> T $(reduce inclusive_scan exclusive_scan)(const G &, T value, const Op &);
template <class G, class T> T $(inclusive exclusive)_scan(const G &, T value);
template <class G, class F, class... A> void invoke_one(const G &, F &&, A &&...);
}

#model pipeline_primitives
#header cuda_pipeline.h cuda_pipeline_primitives.h
#when gpu
#word @waits_somehow
@fetches DEV void __pipeline_memcpy_async(void *dst, const void *src, size_t size, size_t zeros = 0);
@commits DEV void __pipeline_commit();
DEV void __pipeline_wait_prior(size_t);

// The OpenMP runtime library, up to version 6.0.
#model omp
#header omp.h
#needs stddef
typedef unsigned long omp_uintptr_t;
typedef long omp_intptr_t;
typedef struct omp_lock_t { void *__lock; } omp_lock_t;
typedef struct omp_nest_lock_t { void *__lock; } omp_nest_lock_t;
typedef struct omp_depend_t { void *__dependence; } omp_depend_t;
typedef void *omp_interop_t;
typedef void *omp_impex_t;
#define omp_interop_none ((omp_interop_t)0)
#values omp_not_impex=((omp_impex_t)0) omp_import=((omp_impex_t)1) omp_export=((omp_impex_t)2) omp_impex=((omp_impex_t)3)
enum { omp_initial_device = -1, omp_invalid_device = -2, omp_unassigned_thread = -3 };
typedef enum omp_sched_t { omp_sched_static = 1, omp_sched_dynamic, omp_sched_guided, omp_sched_auto, omp_sched_monotonic = 0x80000000u } omp_sched_t;
typedef enum omp_proc_bind_t { omp_proc_bind_false, omp_proc_bind_true, omp_proc_bind_primary, omp_proc_bind_master = 2,
  omp_proc_bind_close, omp_proc_bind_spread } omp_proc_bind_t;
typedef enum omp_sync_hint_t {
  omp_$(sync lock)_hint_none = 0,
  omp_$(sync lock)_hint_uncontended = 1,
  omp_$(sync lock)_hint_contended = 2,
  omp_$(sync lock)_hint_nonspeculative = 4,
  omp_$(sync lock)_hint_speculative = 8,
} omp_sync_hint_t;
typedef omp_sync_hint_t omp_lock_hint_t;
typedef enum omp_pause_resource_t { omp_pause_soft = 1, omp_pause_hard, omp_pause_stop_tool } omp_pause_resource_t;
typedef enum omp_event_handle_t { __omp_event_max = 0xffffffffffffffffUL } omp_event_handle_t;
typedef enum omp_allocator_handle_t { omp_null_allocator,
  omp_$(default large_cap const high_bw low_lat cgroup pteam thread)_mem_alloc,
  __omp_allocator_max = 0xffffffffffffffffUL } omp_allocator_handle_t;
typedef enum omp_memspace_handle_t {
  omp_$(default large_cap const high_bw low_lat null)_mem_space,
  __omp_memspace_max = 0xffffffffffffffffUL } omp_memspace_handle_t;
typedef enum omp_alloctrait_key_t { omp_atk_sync_hint = 1,
  omp_atk_$(alignment access pool_size fallback fb_data pinned partition pin_device preferred_device device_access target_access),
  omp_atk_$(atomic_scope part_size partitioner partitioner_arg),
} omp_alloctrait_key_t;
typedef enum omp_alloctrait_value_t { omp_atv_default = -1, omp_atv_false, omp_atv_true, omp_atv_contended = 3, omp_atv_uncontended,
  omp_atv_serialized, omp_atv_sequential = 5,
  omp_atv_$(private device thread pteam cgroup default_mem_fb null_fb abort_fb allocator_fb environment nearest blocked interleaved),
  omp_atv_$(all single multiple memspace partitioner),
} omp_alloctrait_value_t;
typedef struct omp_alloctrait_t { omp_alloctrait_key_t key; omp_uintptr_t value; } omp_alloctrait_t;
typedef enum omp_interop_property_t { omp_ipr_first = -9, omp_ipr_device_context = -7, omp_ipr_targetsync = -8, omp_ipr_device = -6,
  omp_ipr_platform, omp_ipr_device_num, omp_ipr_vendor_name = -4, omp_ipr_vendor, omp_ipr_fr_name, omp_ipr_fr_id } omp_interop_property_t;
typedef enum omp_interop_rc_t { omp_irc_other = -6, omp_irc_type_str, omp_irc_type_ptr, omp_irc_type_int, omp_irc_out_of_range,
  omp_irc_empty, omp_irc_success, omp_irc_no_value } omp_interop_rc_t;
typedef enum omp_interop_fr_t { omp_ifr_cuda = 1, omp_ifr_cuda_driver, omp_ifr_opencl, omp_ifr_sycl, omp_ifr_hip, omp_ifr_level_zero,
  omp_ifr_hsa } omp_interop_fr_t;
typedef enum omp_control_tool_t { omp_control_tool_start = 1, omp_control_tool_pause, omp_control_tool_flush, omp_control_tool_end } omp_control_tool_t;

#for F P in thread_num, member; num_threads, members; max_threads, next_members; team_num, team; num_teams, teams
@index("$P") int omp_get_$F(void);
#end
@fixed int omp_get_$(num_procs thread_limit default_device num_devices initial_device)(void);
@fixed int omp_is_initial_device(void);
@identifies int omp_get_ancestor_thread_num(int);
int omp_get_$(dynamic nested cancellation level active_level)(void);
int omp_get_$(max_active_levels supported_active_levels max_task_priority num_places place_num partition_num_places)(void);
int omp_get_$(device_num max_teams teams_thread_limit)(void);
int omp_$(in_parallel in_final in_explicit_task is_free_agent)(void);
int omp_get_$(team_size place_num_procs max_progress_width device_num_teams device_teams_thread_limit)(int);
int omp_ancestor_is_free_agent(int);
@resizes void omp_set_num_threads(int);
@switches void omp_set_default_device(int);
void omp_set_$(dynamic nested max_active_levels num_teams teams_thread_limit)(int);
void omp_set_device_$(num_teams teams_thread_limit)(int, int);
void omp_set_schedule(omp_sched_t, int);
void omp_get_schedule(omp_sched_t *, int *);
omp_proc_bind_t omp_get_proc_bind(void);
void omp_get_place_proc_ids(int, int *);
void omp_get_partition_place_nums(int *);
double omp_get_$(wtime wtick)(void);
void omp_set_affinity_format(const char *);
size_t omp_get_affinity_format(char *, size_t);
size_t omp_capture_affinity(char *, size_t, const char *);
@io void omp_display_affinity(const char *);
@io void omp_display_env(int);
int omp_pause_resource(omp_pause_resource_t, int);
int omp_pause_resource_all(omp_pause_resource_t);
int omp_control_tool(int, int, void *);
void omp_fulfill_event(omp_event_handle_t);
int omp_get_device_from_uid(const char *);
const char *omp_get_uid_from_device(int);

@locks("team") void omp_set_lock(omp_lock_t *lock);
@locks("team") @nests void omp_set_nest_lock(omp_nest_lock_t *lock);
#for L in lock; nest_lock
@makes_lock void omp_init_$L(omp_$L_t *lock);
@ends_lock void omp_destroy_$L(omp_$L_t *lock);
@makes_lock void omp_init_$L_with_hint(omp_$L_t *lock, omp_sync_hint_t);
@unlocks void omp_unset_$L(omp_$L_t *lock);
@locks("team") int omp_test_$L(omp_$L_t *lock);
#end

@allocates("omp_target") void *omp_target_alloc(size_t size, int device);
@frees("omp_target") void omp_target_free(void *pointer, int device);
@asks int omp_target_is_present(const void *, int device);
int omp_target_is_accessible(const void *, size_t size, int device);
@is("on_device") void *omp_get_mapped_ptr(const void *, int device);
#word @remaps
@adopts int omp_target_associate_ptr(const void *host, const void *device_pointer, size_t size, size_t offset, int device);
int omp_target_disassociate_ptr(const void *, int device);
int omp_target_memcpy(void *dst, const void *src, size_t length, size_t, size_t, int, int);
int omp_target_memcpy_async(void *dst, const void *src, size_t length, size_t, size_t, int, int, int, omp_depend_t *);
int omp_target_memcpy_rect(void *dst, const void *src, size_t, int, const size_t *, const size_t *, const size_t *, const size_t *,
  const size_t *, int, int);
int omp_target_memcpy_rect_async(void *dst, const void *src, size_t, int, const size_t *, const size_t *, const size_t *, const size_t *,
  const size_t *, int, int, int, omp_depend_t *);
void *omp_target_memset(void *dst, int value, size_t count, int device);
void *omp_target_memset_async(void *dst, int value, size_t count, int device, int, omp_depend_t *);
#word

int omp_get_num_interop_properties(omp_interop_t);
omp_intptr_t omp_get_interop_int(omp_interop_t, omp_interop_property_t, void *status);
void *omp_get_interop_ptr(omp_interop_t, omp_interop_property_t, void *status);
const char *omp_get_interop_str(omp_interop_t, omp_interop_property_t, void *status);
const char *omp_get_interop_$(name type_desc)(omp_interop_t, omp_interop_property_t);
const char *omp_get_interop_rc_desc(omp_interop_t, omp_interop_rc_t);

omp_allocator_handle_t omp_init_allocator(omp_memspace_handle_t, int, const omp_alloctrait_t *);
omp_memspace_handle_t omp_get_devices$(,_and_host)_memspace(int count, const int *devices, omp_memspace_handle_t);
omp_memspace_handle_t omp_get_device$(,_and_host)_memspace(int device, omp_memspace_handle_t);
omp_memspace_handle_t omp_get_devices_all_memspace(omp_memspace_handle_t);
omp_allocator_handle_t omp_get_devices$(,_and_host)_allocator(int count, const int *devices, omp_memspace_handle_t);
omp_allocator_handle_t omp_get_device$(,_and_host)_allocator(int device, omp_memspace_handle_t);
omp_allocator_handle_t omp_get_devices_all_allocator(omp_memspace_handle_t);
void omp_$(destroy set_default)_allocator(omp_allocator_handle_t);
omp_allocator_handle_t omp_get_default_allocator(void);
#for W D in c,; c++, = omp_null_allocator
#when $W
@allocates("omp") void *omp_alloc(size_t size, omp_allocator_handle_t allocator $D);
@allocates("omp") void *omp_aligned_alloc(size_t alignment, size_t size, omp_allocator_handle_t allocator $D);
@allocates("omp") void *omp_calloc(size_t count, size_t size, omp_allocator_handle_t allocator $D);
@allocates("omp") void *omp_aligned_calloc(size_t alignment, size_t count, size_t size, omp_allocator_handle_t allocator $D);
@allocates("omp") void *omp_realloc(void *pointer, size_t size, omp_allocator_handle_t allocator $D, omp_allocator_handle_t previous $D);
@frees("omp") void omp_free(void *pointer, omp_allocator_handle_t allocator $D);
#end

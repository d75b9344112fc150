// The OpenACC runtime library, up to version 3.4.
#model openacc
#header openacc.h
#needs stddef
typedef enum acc_device_t { acc_device_current = -1,
  acc_device_$(none default host multicore not_host nvidia radeon),
} acc_device_t;
typedef enum acc_device_property_t { acc_property_memory = 1, acc_property_free_memory, acc_property_shared_memory_support,
  acc_property_name = 0x10001, acc_property_vendor, acc_property_driver } acc_device_property_t;
enum { acc_async_default = -3, acc_async_sync = -2, acc_async_noval = -1 };
int acc_get_$(num_devices device_num)(acc_device_t);
int acc_on_device(acc_device_t);
void acc_init(acc_device_t);
@switches void acc_$(set_device_type shutdown)(acc_device_t);
void acc_init_device(int, acc_device_t);
@switches void acc_$(set_device_num shutdown_device)(int, acc_device_t);
acc_device_t acc_get_device_type(void);
size_t acc_get_property(int, acc_device_t, acc_device_property_t);
const char *acc_get_property_string(int, acc_device_t, acc_device_property_t);
@waits int acc_$(async_test async_test_all_device)(int);
@waits int acc_async_test_device(int, int);
@waits int acc_async_test_all(void);
int acc_get_default_async(void);
void acc_set_default_async(int);
@waits void acc_$(wait async_wait)(int queue);
@waits void acc_wait_all_async(int async);
@waits void acc_wait_all_device(int);
@waits void acc_wait_async(int queue, int async);
@waits void acc_wait_device(int queue, int);
@waits void acc_wait_all_device_async(int async, int);
@waits void acc_wait_device_async(int queue, int async, int);
@waits void acc_$(wait_all async_wait_all)(void);
@waits int acc_wait_any(int, int *);
@waits int acc_wait_any_device(int, int *, int);
@allocates("acc") void *acc_malloc(size_t bytes);
@frees("acc") void acc_free(void *pointer);
#for F W in copyin, @maps @to_device; create, @maps
$W void *acc_$(,p,present_or_)$F(void *data, size_t bytes);
$W void acc_$F_async(void *data, size_t bytes, int async);
#end
#for F W in copyout, @unmaps @to_host; copyout_finalize, @unmaps @to_host @finalizes; delete, @unmaps; delete_finalize, @unmaps @finalizes; \
  update_device, @updates @to_device; update_self, @updates @to_host
$W void acc_$F(void *data, size_t bytes);
$W void acc_$F_async(void *data, size_t bytes, int async);
#end
@is("on_device") void *acc_deviceptr(const void *data);
@asks int acc_is_present(const void *data, size_t bytes);
#word @remaps
@adopts void acc_map_data(void *data, void *device, size_t bytes);
void acc_unmap_data(void *data);
void *acc_hostptr(const void *data);
void acc_memcpy_$(to_device from_device device)(void *dest, const void *src, size_t bytes);
void acc_memcpy_$(to_device from_device device)_async(void *dest, const void *src, size_t bytes, int async);
void acc_memcpy_d2d(void *dest, const void *src, size_t bytes, int, int);
void acc_memcpy_d2d_async(void *dest, const void *src, size_t bytes, int, int, int async);
void acc_$(attach detach detach_finalize)(void **pointer);
void acc_$(attach detach detach_finalize)_async(void **pointer, int async);
#word
void *acc_get_cuda_stream(int);
int acc_set_cuda_stream(int, void *);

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
void acc_$(set_device_type init shutdown)(acc_device_t);
void acc_$(set_device_num init_device shutdown_device)(int, acc_device_t);
acc_device_t acc_get_device_type(void);
size_t acc_get_property(int, acc_device_t, acc_device_property_t);
const char *acc_get_property_string(int, acc_device_t, acc_device_property_t);
int acc_$(async_test async_test_all_device)(int);
int acc_async_test_device(int, int);
int acc_$(async_test_all get_default_async)(void);
void acc_$(wait async_wait wait_all_async wait_all_device set_default_async)(int);
void acc_$(wait_async wait_device wait_all_device_async)(int, int);
void acc_wait_device_async(int, int, int);
void acc_$(wait_all async_wait_all)(void);
int acc_wait_any(int, int *);
int acc_wait_any_device(int, int *, int);
@allocates("acc") void *acc_malloc(size_t bytes);
@frees("acc") void acc_free(void *pointer);
void *acc_$(copyin create pcopyin pcreate present_or_copyin present_or_create)(void *data, size_t bytes);
void acc_$(copyout copyout_finalize delete delete_finalize update_device update_self)(void *data, size_t bytes);
void acc_$(copyin create copyout copyout_finalize delete delete_finalize update_device update_self)_async(void *data, size_t bytes, int async);
void acc_map_data(void *data, void *device, size_t bytes);
void acc_unmap_data(void *data);
void *acc_$(deviceptr hostptr)(const void *data);
int acc_is_present(const void *data, size_t bytes);
void acc_memcpy_$(to_device from_device device)(void *dest, const void *src, size_t bytes);
void acc_memcpy_$(to_device from_device device)_async(void *dest, const void *src, size_t bytes, int async);
void acc_memcpy_d2d(void *dest, const void *src, size_t bytes, int, int);
void acc_memcpy_d2d_async(void *dest, const void *src, size_t bytes, int, int, int async);
void acc_$(attach detach detach_finalize)(void **pointer);
void acc_$(attach detach detach_finalize)_async(void **pointer, int async);
void *acc_get_cuda_stream(int);
int acc_set_cuda_stream(int, void *);

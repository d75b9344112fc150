void host();
__global__ void k() {
#if defined(__HIP_DEVICE_COMPILE__) && !defined(__gfx90a__) && !defined(__gfx942__)
  host(); // want warning "host"
#endif
  host(); // want error "host"
}

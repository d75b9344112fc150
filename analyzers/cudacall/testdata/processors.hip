// command: hipcc --offload-arch=gfx90a:xnack+,gfx1100
void host();
__global__ void k() {
#if defined(__gfx90a__) && __AMDGCN_WAVEFRONT_SIZE == 64
#elif defined(__GFX11__) && __AMDGCN_WAVEFRONT_SIZE == 32
  host(); // want error "host"
#elif defined(__HIP_DEVICE_COMPILE__)
  host();
#endif
}

// For kernels that are launched early: a block may begin before the stream's last kernel has ended,
// and must touch no memory until it has.
__device__ __forceinline__ void wait_for_the_last_kernel() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

// Comes before each of our kernels under hiprtc and NVRTC.
//
// One untyped array serves every use, since CUDA refuses to declare it again with another type.
extern __shared__ __attribute__((aligned(16))) unsigned char anyroc_shared[];
#undef HIP_DYNAMIC_SHARED
#define HIP_DYNAMIC_SHARED(type, name) type* const name = reinterpret_cast<type*>(anyroc_shared);
#line 1

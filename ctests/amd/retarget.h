// What a kernel's AMDGPU bitcode expects of the hardware, in the emulator's terms. See retarget.py.
#pragma once

extern "C" {

void ANYROC_ENTRY(const void* argument);
#define anyroc_call(kernel, argument) kernel(argument)

alignas(16) __thread unsigned char anyroc_shared[ANYROC_SHARED_BYTES];

unsigned amdgcn_workitem_id_x() { return threadIdx.x; }
unsigned amdgcn_workgroup_id_x() { return blockIdx.x; }
void amdgcn_s_barrier() { __syncthreads(); }

// These are only estimates in double precision too, so the last 29 bits are dropped.
static double coarse(double exact) {
    return __builtin_bit_cast(double, __builtin_bit_cast(unsigned long, exact) >> 29 << 29);
}
double amdgcn_rcp_f64(double x) { return coarse(1 / x); }
double amdgcn_rsq_f64(double x) { return coarse(1 / __builtin_sqrt(x)); }
float amdgcn_rsq_f32(float x) { return 1 / __builtin_sqrtf(x); }
float amdgcn_sqrt_f32(float x) { return __builtin_sqrtf(x); }

// The start of the hidden arguments, in version 5 of code objects.
const void* amdgcn_implicitarg_ptr() {
    static __thread struct {
        unsigned blocks[3];
        unsigned short threads[3], remainders[3];
    } hidden;
    hidden = {{gridDim.x, 1, 1}, {static_cast<unsigned short>(blockDim.x), 1, 1}, {}};
    return &hidden;
}
}

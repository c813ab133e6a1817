// Opens the device before main, and with LAUNCH defined has library.cpp's kernel run twice.

#include <hip/hip_runtime.h>

__global__ void reverse(int* values);
void launch_reverse(int* values, int count);

static int* const values = [] {
    int* memory = nullptr;
    if (hipHostMalloc(&memory, 100 * sizeof(int)) != hipSuccess) abort();
    for (int i = 0; i < 100; ++i) memory[i] = i;
    return memory;
}();

int main() {
#ifdef LAUNCH
    launch_reverse(values, 100);
    hipLaunchKernelGGL(reverse, 1, 10, 10 * sizeof(int), 0, values);
#endif
    puts(hipGetErrorName(hipGetLastError()));
}

// Delays a signal by turning the phase of each bin: a kernel of our own between two of hipFFT's.

#include <hip/hip_runtime.h>
#include <hipfft/hipfft.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr int SAMPLES = 1000, BINS = SAMPLES / 2 + 1, DELAY = 7, THREADS = 256;

// HIP and hipFFT both return 0 for success.
static void check(int status) {
    if (status == 0) return;
    std::fprintf(stderr, "a call failed with status %d\n", status);
    std::exit(EXIT_FAILURE);
}

// It also divides by the length, which hipFFT's transforms do not.
__global__ void turn_phases(hipfftComplex* spectrum) {
    const int bin = blockIdx.x * blockDim.x + threadIdx.x;
    if (bin >= BINS) return;
    float sine, cosine;
    sincospif(-2.0f * (bin * DELAY % SAMPLES) / SAMPLES, &sine, &cosine);
    const hipfftComplex z = spectrum[bin];
    spectrum[bin].x = (z.x * cosine - z.y * sine) / SAMPLES;
    spectrum[bin].y = (z.x * sine + z.y * cosine) / SAMPLES;
}

int main() {
    std::vector<float> sent(SAMPLES), received(SAMPLES);
    for (int i = 0; i < SAMPLES; ++i) sent[i] = std::sin(0.001f * i * i);

    float* signal;
    hipfftComplex* spectrum;
    check(hipMalloc(&signal, SAMPLES * sizeof *signal));
    check(hipMalloc(&spectrum, BINS * sizeof *spectrum));
    hipfftHandle forward, inverse;
    check(hipfftPlan1d(&forward, SAMPLES, HIPFFT_R2C, 1));
    check(hipfftPlan1d(&inverse, SAMPLES, HIPFFT_C2R, 1));

    check(hipMemcpy(signal, sent.data(), SAMPLES * sizeof *signal, hipMemcpyHostToDevice));
    check(hipfftExecR2C(forward, signal, spectrum));
    turn_phases<<<(BINS + THREADS - 1) / THREADS, THREADS>>>(spectrum);
    check(hipGetLastError());
    check(hipfftExecC2R(inverse, spectrum, signal));
    check(hipMemcpy(received.data(), signal, SAMPLES * sizeof *signal, hipMemcpyDeviceToHost));

    check(hipfftDestroy(forward));
    check(hipfftDestroy(inverse));
    check(hipFree(signal));
    check(hipFree(spectrum));

    int right = 0;
    for (int i = 0; i < SAMPLES; ++i)
        right += std::abs(received[(i + DELAY) % SAMPLES] - sent[i]) < 1e-5f;
    std::printf("%d of %d samples arrived %d later.\n", right, SAMPLES, DELAY);
    return right == SAMPLES ? EXIT_SUCCESS : EXIT_FAILURE;
}

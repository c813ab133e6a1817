// Draws white noise on the device, and shows that each band of its spectrum has the same power.

#include <hip/hip_runtime_api.h>
#include <rocfft/rocfft.h>

#include <complex>
#include <cstdio>
#include <cstdlib>
#include <rocrand/rocrand.hpp>
#include <vector>

// HIP and rocFFT both return 0 for success.
static void check(int status) {
    if (status == 0) return;
    std::fprintf(stderr, "a call failed with status %d\n", status);
    std::exit(EXIT_FAILURE);
}

int main() {
    const size_t length = 1 << 16, bands = 8, band_length = length / bands;
    std::vector<std::complex<float>> spectrum(length);
    const size_t bytes = length * sizeof spectrum[0];
    void* data;
    check(hipMalloc(&data, bytes));

    rocrand_cpp::philox4x32_10 engine(42);
    rocrand_cpp::normal_distribution<float> normal;
    normal(engine, static_cast<float*>(data), 2 * length);

    rocfft_plan plan;
    check(rocfft_setup());
    check(rocfft_plan_create(&plan, rocfft_placement_inplace, rocfft_transform_type_complex_forward,
                             rocfft_precision_single, 1, &length, 1, nullptr));
    check(rocfft_execute(plan, &data, nullptr, nullptr));
    check(hipMemcpy(spectrum.data(), data, bytes, hipMemcpyDeviceToHost));
    check(rocfft_plan_destroy(plan));
    check(rocfft_cleanup());
    check(hipFree(data));

    bool flat = true;
    for (size_t band = 0; band < bands; ++band) {
        double power = 0;
        for (size_t bin = 0; bin < band_length; ++bin)
            power += std::norm(spectrum[band * band_length + bin]) / (2.0 * length * band_length);
        std::printf("Band %zu has %.3f of the expected power\n", band, power);
        // Five standard deviations.
        flat &= std::abs(power - 1) < 5 / std::sqrt(band_length);
    }
    return flat ? EXIT_SUCCESS : EXIT_FAILURE;
}

// Finds the two tones in one second of sound, with a real-to-complex transform.
//
//   cc fft.c -I$ROCM_PATH/include -L$ROCM_PATH/lib -lrocfft -lamdhip64 -lm

#include <hip/hip_runtime_api.h>
#include <math.h>
#include <rocfft/rocfft.h>
#include <stdio.h>
#include <stdlib.h>

// Both libraries return 0 for success.
#define CHECK(call)                                                       \
    do {                                                                  \
        const int status = (call);                                        \
        if (status != 0) {                                                \
            fprintf(stderr, "%s failed with status %d\n", #call, status); \
            exit(EXIT_FAILURE);                                           \
        }                                                                 \
    } while (0)

// The signal lasts one second, so bin k of its spectrum is k Hz.
enum { SAMPLES = 48000, BINS = SAMPLES / 2 + 1, TONES = 2 };

static const struct {
    int hertz;
    double amplitude;
} tones[TONES] = {{440, 1.0}, {1000, 0.25}};

static float sound[SAMPLES];
static float spectrum[BINS][2];

static void transform(void) {
    // With this scale, a bin's magnitude is its tone's amplitude.
    rocfft_plan_description description;
    CHECK(rocfft_plan_description_create(&description));
    CHECK(rocfft_plan_description_set_scale_factor(description, 2.0 / SAMPLES));

    rocfft_plan plan;
    const size_t length = SAMPLES;
    CHECK(rocfft_plan_create(&plan, rocfft_placement_notinplace, rocfft_transform_type_real_forward,
                             rocfft_precision_single, 1, &length, 1, description));
    CHECK(rocfft_plan_description_destroy(description));

    void *input, *output;
    CHECK(hipMalloc(&input, sizeof sound));
    CHECK(hipMalloc(&output, sizeof spectrum));
    CHECK(hipMemcpy(input, sound, sizeof sound, hipMemcpyHostToDevice));
    CHECK(rocfft_execute(plan, &input, &output, NULL));
    CHECK(hipMemcpy(spectrum, output, sizeof spectrum, hipMemcpyDeviceToHost));

    CHECK(hipFree(input));
    CHECK(hipFree(output));
    CHECK(rocfft_plan_destroy(plan));
}

// Prints the peaks, and returns how many bins differ from what was played.
static int report_peaks(void) {
    const double tolerance = 1e-5;
    int wrong = 0;
    for (int bin = 0; bin < BINS; ++bin) {
        const double heard = hypot(spectrum[bin][0], spectrum[bin][1]);
        if (heard > tolerance) printf("Found:  %5d Hz, amplitude %.4f\n", bin, heard);

        double played = 0;
        for (int t = 0; t < TONES; ++t)
            if (tones[t].hertz == bin) played = tones[t].amplitude;
        wrong += isnan(heard) || fabs(heard - played) > tolerance;
    }
    return wrong;
}

int main(void) {
    hipDeviceProp_t device;
    CHECK(hipGetDeviceProperties(&device, 0));
    printf("Device: %s\n", device.name);

    const double turn = 2 * acos(-1);
    for (int t = 0; t < TONES; ++t) {
        printf("Played: %5d Hz, amplitude %.4f\n", tones[t].hertz, tones[t].amplitude);
        for (int i = 0; i < SAMPLES; ++i)
            sound[i] += tones[t].amplitude * sin(turn * tones[t].hertz * i / SAMPLES);
    }

    CHECK(rocfft_setup());
    transform();
    CHECK(rocfft_cleanup());

    const int wrong = report_peaks();
    printf("%d of %d bins are as expected.\n", BINS - wrong, BINS);
    return wrong == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

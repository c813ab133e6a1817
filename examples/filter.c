// Takes the hum out of 16-bit sound with two transforms and no other kernel. Callbacks convert the
// samples on the way in, apply the filter, and convert them back on the way out.
//
//   cc filter.c -I$ROCM_PATH/include -L$ROCM_PATH/lib -lrocfft -lhiprtc -lamdhip64 -lm

#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>
#include <math.h>
#include <rocfft/rocfft.h>
#include <stdio.h>
#include <stdlib.h>

// All three libraries return 0 for success.
#define CHECK(call)                                                       \
    do {                                                                  \
        const int status = (call);                                        \
        if (status != 0) {                                                \
            fprintf(stderr, "%s failed with status %d\n", #call, status); \
            exit(EXIT_FAILURE);                                           \
        }                                                                 \
    } while (0)

// The sound lasts one second, so bin k of its spectrum is k Hz.
enum { SAMPLES = 48000, BINS = SAMPLES / 2 + 1, HUM = 50, CUTOFF = 100, TONE = 440 };

static const char source[] =
    "extern \"C\" {\n"
    "__device__ float load_sample(short* samples, size_t i, void*, void*) {\n"
    "    return samples[i];\n"
    "}\n"
    "__device__ void store_bin(float2* bins, size_t k, float2 bin, float* gains, void*) {\n"
    "    bins[k] = make_float2(bin.x * gains[k], bin.y * gains[k]);\n"
    "}\n"
    "__device__ void store_sample(short* samples, size_t i, float sample, void*, void*) {\n"
    "    samples[i] = rintf(fminf(fmaxf(sample, -32768), 32767));\n"
    "}\n"
    "}\n";

static char* code;
static size_t code_bytes;

static void compile_callbacks(void) {
    hiprtcProgram program;
    const char* for_linking = "-fgpu-rdc";
    CHECK(hiprtcCreateProgram(&program, source, "callbacks.hip", 0, NULL, NULL));
    CHECK(hiprtcCompileProgram(program, 1, &for_linking));
    CHECK(hiprtcGetBitcodeSize(program, &code_bytes));
    code = malloc(code_bytes);
    CHECK(hiprtcGetBitcode(program, code));
    CHECK(hiprtcDestroyProgram(&program));
}

// A null name means no callback.
static rocfft_plan plan(rocfft_transform_type type, const char* load, const char* store) {
    rocfft_plan_description description;
    CHECK(rocfft_plan_description_create(&description));
    CHECK(rocfft_plan_description_set_scale_factor(description, 1 / sqrt(SAMPLES)));
    CHECK(rocfft_plan_description_set_load_callback(description, load, code, code_bytes, 0));
    CHECK(rocfft_plan_description_set_store_callback(description, store, code, code_bytes, 0));
    rocfft_plan made;
    const size_t length = SAMPLES;
    CHECK(rocfft_plan_create(&made, rocfft_placement_notinplace, type, rocfft_precision_single, 1,
                             &length, 1, description));
    CHECK(rocfft_plan_description_destroy(description));
    return made;
}

static void filter(short sound[SAMPLES], const float response[BINS]) {
    void *samples, *bins, *gains;
    CHECK(hipMalloc(&samples, SAMPLES * sizeof(short)));
    CHECK(hipMalloc(&bins, BINS * 2 * sizeof(float)));
    CHECK(hipMalloc(&gains, BINS * sizeof(float)));
    CHECK(hipMemcpy(samples, sound, SAMPLES * sizeof(short), hipMemcpyHostToDevice));
    CHECK(hipMemcpy(gains, response, BINS * sizeof(float), hipMemcpyHostToDevice));

    const rocfft_plan forward =
        plan(rocfft_transform_type_real_forward, "load_sample", "store_bin");
    const rocfft_plan inverse = plan(rocfft_transform_type_real_inverse, NULL, "store_sample");
    rocfft_execution_info info;
    CHECK(rocfft_execution_info_create(&info));
    CHECK(rocfft_execution_info_set_store_callback_data(info, &gains, 1));
    CHECK(rocfft_execute(forward, &samples, &bins, info));
    CHECK(rocfft_execute(inverse, &bins, &samples, NULL));
    CHECK(hipMemcpy(sound, samples, SAMPLES * sizeof(short), hipMemcpyDeviceToHost));

    CHECK(rocfft_execution_info_destroy(info));
    CHECK(rocfft_plan_destroy(forward));
    CHECK(rocfft_plan_destroy(inverse));
    CHECK(hipFree(samples));
    CHECK(hipFree(bins));
    CHECK(hipFree(gains));
}

static double wave(int hertz, int sample) { return sin(2 * acos(-1) * hertz * sample / SAMPLES); }

static double distance_from_tone(const short sound[SAMPLES]) {
    double most = 0;
    for (int i = 0; i < SAMPLES; ++i) most = fmax(most, fabs(sound[i] - 10000 * wave(TONE, i)));
    return most;
}

int main(void) {
    static short sound[SAMPLES];
    static float response[BINS];
    for (int i = 0; i < SAMPLES; ++i) sound[i] = rint(10000 * wave(TONE, i) + 8000 * wave(HUM, i));
    for (int k = 0; k < BINS; ++k) response[k] = k >= CUTOFF;

    printf("With the hum, samples are up to %.0f from the tone.\n", distance_from_tone(sound));
    compile_callbacks();
    filter(sound, response);
    free(code);
    printf("Filtered, they are up to %.0f from it.\n", distance_from_tone(sound));
    return distance_from_tone(sound) < 2 ? EXIT_SUCCESS : EXIT_FAILURE;
}

// Makes the calls that PyTorch, CuPy and JAX make, and many bad ones, and prints each outcome. It
// fails if one is not as docs/reference/cufft.md has it. Its output should be the same on cuFFT and
// on anyroc.

#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cufft.h"

enum { N = 8, NO_PLAN = 123456 };

static int failures;
// NVIDIA's driver, if there is a GPU. The emulator takes the host's memory.
static void* driver;

#define DRIVER(name, parameters) (__extension__(int(*) parameters) dlsym(driver, #name))
#define EXPECT(expected, outcome) report(#outcome, outcome, expected)
#define OK(call) EXPECT(SUCCESS, call)

static void report(const char* what, int outcome, int expected) {
    printf("%s: %d%s\n", what, outcome, outcome == expected ? "" : ", which is wrong");
    failures += outcome != expected;
}

static void enter_new_context(void) {
    void* context;
    if (driver && DRIVER(cuCtxCreate_v2, (void**, unsigned, int))(&context, 0, 0)) abort();
}

static void* allocate(size_t bytes) {
    void* memory = driver ? NULL : malloc(bytes + 1);
    if (driver) DRIVER(cuMemAllocManaged, (void**, size_t, unsigned))(&memory, bytes + 1, 1);
    return memset(memory, 0, bytes);
}

static void finish(void) {
    if (driver) DRIVER(cuCtxSynchronize, (void))();
}

// Whether these are the bins of an impulse at point 1, `stride` complex numbers apart.
static int turns_once(const float* bins, int count, int stride, int sign) {
    finish();
    int right = 1;
    for (int k = 0; k < count; ++k, bins += 2 * stride) {
        const double angle = sign * 2 * acos(-1) * k / N;
        right &= hypot(bins[0] - cos(angle), bins[1] - sin(angle)) < 1e-6;
    }
    return right;
}

static void library(void) {
    int version = 0, parts[3] = {0};
    OK(cufftGetVersion(&version));
    for (int part = 0; part < 3; ++part) OK(cufftGetProperty(part, &parts[part]));
    EXPECT(1, version == 1000 * parts[0] + 100 * parts[1] + parts[2]);
    EXPECT(INVALID_TYPE, cufftGetProperty(9, parts));
    EXPECT(INVALID_VALUE, cufftGetProperty(0, NULL));
}

static void bad_handles(void) {
    size_t size;
    int plan;
    EXPECT(INVALID_VALUE, cufftCreate(NULL));
    EXPECT(INVALID_VALUE, cufftPlan1d(NULL, N, C2C, 1));
    EXPECT(INVALID_PLAN, cufftDestroy(0));
    EXPECT(INVALID_PLAN, cufftSetStream(NO_PLAN, NULL));
    EXPECT(INVALID_PLAN, cufftSetWorkArea(NO_PLAN, NULL));
    EXPECT(INVALID_PLAN, cufftSetAutoAllocation(NO_PLAN, 0));
    EXPECT(INVALID_PLAN, cufftGetSize(NO_PLAN, &size));
    EXPECT(INVALID_VALUE, cufftGetSize(NO_PLAN, NULL));
    EXPECT(INVALID_PLAN, cufftGetSize1d(NO_PLAN, N, C2C, 1, &size));
    EXPECT(INVALID_VALUE, cufftMakePlan1d(NO_PLAN, N, C2C, 1, NULL));
    EXPECT(INVALID_PLAN, cufftExecC2C(NO_PLAN, NULL, NULL, FORWARD));
    OK(cufftCreate(&plan));
    EXPECT(1, plan > 0);
    EXPECT(INVALID_PLAN, cufftGetSize(plan, &size));
    OK(cufftDestroy(plan));
    EXPECT(INVALID_PLAN, cufftDestroy(plan));
}

static void bad_shapes(void) {
    int plan, n[] = {N, N, N, N}, negative[] = {-N};
    size_t size;
    EXPECT(INVALID_SIZE, cufftPlan1d(&plan, 0, C2C, 1));
    EXPECT(INVALID_SIZE, cufftPlan1d(&plan, N, C2C, 0));
    EXPECT(INVALID_SIZE, cufftPlan2d(&plan, -1, N, R2C));
    EXPECT(INVALID_SIZE, cufftEstimate1d(0, C2C, 1, &size));
    EXPECT(INVALID_VALUE, cufftPlanMany(&plan, 4, n, NULL, 1, 1, NULL, 1, 1, C2C, 1));
    EXPECT(INVALID_SIZE, cufftPlanMany(&plan, 1, negative, n, 1, N, n, 1, N, C2C, 1));
    EXPECT(INVALID_TYPE, cufftPlan1d(&plan, N, 1, 1));
    EXPECT(INVALID_VALUE, cufftPlanMany(&plan, 0, n, NULL, 1, 1, NULL, 1, 1, C2C, 1));
    EXPECT(INVALID_VALUE, cufftPlanMany(&plan, 1, n, NULL, 1, N, n, 1, N, C2C, 2));
    EXPECT(INVALID_VALUE, cufftPlanMany(&plan, 1, n, n, 0, N, n, 1, N, C2C, 2));
    EXPECT(INVALID_VALUE, cufftPlanMany(&plan, 1, n, n, 1, N, n, 1, 0, C2C, 1));
    OK(cufftPlanMany(&plan, 1, n, NULL, 0, 0, NULL, 0, 0, C2C, 2));
    OK(cufftDestroy(plan));
}

// The status of a plan with these types, and then of its execution in this direction.
static int typed(int from, int to, int execution, int direction) {
    int plan;
    size_t size;
    Long n = N;
    cufftCreate(&plan);
    int status =
        cufftXtMakePlanMany(plan, 1, &n, NULL, 1, 1, from, NULL, 1, 1, to, 1, &size, execution);
    if (!status) status = cufftXtExec(plan, allocate(16 * N), allocate(16 * N), direction);
    finish();
    cufftDestroy(plan);
    return status;
}

static void types_and_directions(void) {
    OK(typed(R_32F, C_32F, R_32F, FORWARD));
    OK(typed(C_32F, R_32F, R_32F, INVERSE));
    OK(typed(C_32F, C_32F, R_32F, INVERSE));
    EXPECT(INVALID_TYPE, typed(R_32F, R_32F, C_32F, FORWARD));
    EXPECT(INVALID_TYPE, typed(C_32F, C_16BF, C_32F, FORWARD));
    EXPECT(INVALID_VALUE, typed(R_32F, C_32F, C_32F, INVERSE));
    EXPECT(INVALID_VALUE, typed(C_32F, R_32F, C_32F, FORWARD));
    EXPECT(INVALID_VALUE, typed(C_32F, R_32F, C_32F, 0));
}

static void properties(void) {
    int plan;
    size_t size;
    Long value = -1;
    OK(cufftCreate(&plan));
    OK(cufftSetPlanPropertyInt64(plan, PATIENT_JIT, 1));
    OK(cufftGetPlanPropertyInt64(plan, PATIENT_JIT, &value));
    EXPECT(1, value);
    OK(cufftResetPlanProperty(plan, PATIENT_JIT));
    EXPECT(INVALID_VALUE, cufftSetPlanPropertyInt64(plan, 99, 1));
    EXPECT(INVALID_VALUE, cufftGetPlanPropertyInt64(plan, PATIENT_JIT, NULL));
    OK(cufftMakePlan1d(plan, N, Z2Z, 1, &size));
    EXPECT(NOT_SUPPORTED, cufftSetPlanPropertyInt64(plan, PATIENT_JIT, 1));
    EXPECT(INVALID_PLAN, cufftMakePlan1d(plan, N, Z2Z, 1, &size));
    OK(cufftDestroy(plan));
}

// As PyTorch does: typed, with a lent work area, and with strides that null embeddings overrule.
static void typed_plan(float* input, float* output) {
    int plan;
    size_t size, again;
    Long n = N;
    OK(cufftCreate(&plan));
    EXPECT(INVALID_PLAN, cufftXtExec(plan, input, output, FORWARD));
    OK(cufftSetAutoAllocation(plan, 0));
    OK(cufftXtMakePlanMany(plan, 1, &n, NULL, 1, 1, C_32F, NULL, 1, 1, C_32F, 2, &size, C_32F));
    OK(cufftGetSize(plan, &again));
    EXPECT(1, size == again);
    OK(cufftSetStream(plan, NULL));
    OK(cufftSetWorkArea(plan, allocate(size)));
    input[2 * (N + 1)] = 1;
    OK(cufftXtExec(plan, input, output, FORWARD));
    EXPECT(1, turns_once(output + 2 * N, N, 1, FORWARD));
    EXPECT(INVALID_VALUE, cufftExecC2C(plan, input, output, 0));
    OK(cufftDestroy(plan));
}

// As JAX does: embedded, with 64-bit sizes. The two transforms' outputs interleave.
static void embedded_plan(float* input, float* output) {
    int plan;
    size_t size;
    Long n = N, bins = N / 2 + 1;
    OK(cufftCreate(&plan));
    OK(cufftMakePlanMany64(plan, 1, &n, &n, 1, N, &bins, 2, 1, R2C, 2, &size));
    input[N + 1] = 1;
    OK(cufftExecR2C(plan, input, output));
    EXPECT(1, turns_once(output + 2, bins, 2, FORWARD));
    OK(cufftDestroy(plan));
}

// An impulse of 3 at point 2, whose bins bfloat16 holds exactly. cuFFT needs sm_80 for it.
static void bfloat16_plan(unsigned short* data) {
    enum { THREE = 0x4040, MINUS_THREE = 0xc040 };
    int plan;
    size_t size;
    Long n = N;
    OK(cufftCreate(&plan));
    OK(cufftXtMakePlanMany(plan, 1, &n, NULL, 1, 1, C_16BF, NULL, 1, 1, C_16BF, 1, &size, C_16BF));
    data[2 * 2] = THREE;
    OK(cufftXtExec(plan, data, data, FORWARD));
    finish();
    EXPECT(1, data[0] == THREE && data[3] == MINUS_THREE && data[4] == MINUS_THREE &&
                  data[7] == THREE);
    OK(cufftDestroy(plan));
}

// cuFFT 12.0 fails this, so it goes to the other stream and is not judged.
static void in_a_second_context(float* data) {
    int plan;
    OK(cufftPlan1d(&plan, N, C2C, 1));
    enter_new_context();
    data[2] = 1;
    fprintf(stderr, "in a second context: %d", cufftExecC2C(plan, data, data, INVERSE));
    fprintf(stderr, ", right: %d\n", turns_once(data, N, 1, INVERSE));
}

int main(void) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    driver = dlopen("libcuda.so.1", RTLD_NOW);
    if (driver && DRIVER(cuInit, (unsigned))(0)) driver = NULL;
    enter_new_context();
    const size_t bytes = 4 * N * sizeof(float);
    library();
    bad_handles();
    bad_shapes();
    types_and_directions();
    properties();
    typed_plan(allocate(bytes), allocate(bytes));
    embedded_plan(allocate(bytes), allocate(bytes));
    bfloat16_plan(allocate(bytes));
    in_a_second_context(allocate(bytes));
    return failures != 0;
}

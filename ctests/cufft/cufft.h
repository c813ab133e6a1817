// As much of cuFFT's API as the tests call, so that they build without NVIDIA's headers.
#pragma once

#include <stddef.h>

enum {
    SUCCESS,
    INVALID_PLAN,
    INVALID_TYPE = 3,
    INVALID_VALUE,
    INVALID_SIZE = 8,
    NOT_SUPPORTED = 16
};
enum { C2C = 0x29, R2C = 0x2a, C2R = 0x2c, Z2Z = 0x69 };
enum { FORWARD = -1, INVERSE = 1 };
enum { R_32F = 0, C_32F = 4, C_16BF = 15 };
enum { PATIENT_JIT = 1 };

typedef long long Long;

int cufftGetVersion(int*);
int cufftGetProperty(int, int*);
int cufftCreate(int*);
int cufftDestroy(int);
int cufftPlan1d(int*, int, int type, int batch);
int cufftPlan2d(int*, int, int, int type);
int cufftPlanMany(int*, int rank, int*, int*, int, int, int*, int, int, int type, int batch);
int cufftMakePlan1d(int, int, int type, int batch, size_t*);
int cufftMakePlanMany64(int, int rank, Long*, Long*, Long, Long, Long*, Long, Long, int type,
                        Long batch, size_t*);
int cufftXtMakePlanMany(int, int rank, Long*, Long*, Long, Long, int input_type, Long*, Long, Long,
                        int output_type, Long batch, size_t*, int execution_type);
int cufftEstimate1d(int, int type, int batch, size_t*);
int cufftGetSize1d(int, int, int type, int batch, size_t*);
int cufftGetSize(int, size_t*);
int cufftSetAutoAllocation(int, int);
int cufftSetWorkArea(int, void*);
int cufftSetStream(int, void*);
int cufftSetPlanPropertyInt64(int, int property, Long);
int cufftGetPlanPropertyInt64(int, int property, Long*);
int cufftResetPlanProperty(int, int property);
int cufftExecC2C(int, void*, void*, int sign);
int cufftExecR2C(int, void*, void*);
int cufftExecC2R(int, void*, void*);
int cufftXtExec(int, void*, void*, int sign);

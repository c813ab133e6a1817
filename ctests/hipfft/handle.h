// hipFFT's handle as an owner, and the suite's problems in hipFFT's terms. A call that fails
// throws.
#pragma once

#include <hipfft/hipfftXt.h>

#include <memory>

#include "fft/trial.h"

#define HIPFFT_OK(call) throw_unless_hipfft_success(call, #call)
void throw_unless_hipfft_success(hipfftResult status, const char* call);

using Handle = std::shared_ptr<hipfftHandle_t>;
Handle create_handle();

// Makes the plan and returns its work size. Strides must be given for both sides or for neither,
// and each must divide the next.
size_t make_plan(const Handle& handle, const Problem& problem);

int direction_of(const Problem& problem);
// Queues the problem's variant of a plan, on the stream that it is handed.
Buffers::Queue queue_for(const Handle& handle, const Problem& problem);
void expect_solves(const Handle& handle, const Problem& problem);

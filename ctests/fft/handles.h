// rocFFT's handles as owners. A call that fails throws.
#pragma once

#include <memory>

#include "fft/problem.h"

#define ROCFFT_OK(call) throw_unless_rocfft_success(call, #call)
void throw_unless_rocfft_success(rocfft_status status, const char* call);

using Description = std::shared_ptr<rocfft_plan_description_t>;
using Plan = std::shared_ptr<rocfft_plan_t>;
using ExecutionInfo = std::shared_ptr<rocfft_execution_info_t>;

Description create_description();
ExecutionInfo create_execution_info();

// Passes null for whatever the problem leaves to its default.
void set_layout(const Description& description, const Problem& problem);
// Empty when the problem has only defaults.
Description describe(const Problem& problem);

// rocfft_plan_create, for tests of its status. The layout and scale are the description's.
rocfft_status try_to_plan(rocfft_plan* plan, const Problem& problem,
                          rocfft_plan_description description);
Plan create_plan(const Problem& problem, const Description& description);
Plan create_plan(const Problem& problem);

size_t work_bytes(const Plan& plan);

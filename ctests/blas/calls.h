// Handles, and the ways in which one routine can be called.
#pragma once

#include <rocblas/rocblas.h>

#include <memory>
#include <ostream>
#include <vector>

#include "support/device.h"

// All suites share one binary, and the others have a Handle, a Layout or a Half of their own.
inline namespace blas {

#define BLAS_OK(call) throw_unless_blas_success(call, #call)
void throw_unless_blas_success(rocblas_status status, const char* call);

using Handle = std::shared_ptr<std::remove_pointer_t<rocblas_handle>>;
Handle create_handle(rocblas_pointer_mode mode = rocblas_pointer_mode_host,
                     const Stream& stream = {});

enum class Form { plain, batched, strided };

struct Way {
    Form form;
    bool wide;
    rocblas_pointer_mode mode;

    bool scalars_on_device() const { return mode == rocblas_pointer_mode_device; }
};

std::vector<Way> all_ways();
std::ostream& operator<<(std::ostream& out, const Way& way);

// Calls whichever of a routine's two entry points has the width that `way` asks for.
#define EITHER_WIDTH(way, name, ...) ((way).wide ? name##_64(__VA_ARGS__) : name(__VA_ARGS__))

}  // namespace blas

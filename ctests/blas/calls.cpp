#include "blas/calls.h"

#include "support/text.h"

inline namespace blas {

void throw_unless_blas_success(rocblas_status status, const char* call) {
    if (status != rocblas_status_success)
        throw std::runtime_error(text(call, " returned ", rocblas_status_to_string(status)));
}

Handle create_handle(rocblas_pointer_mode mode, const Stream& stream) {
    rocblas_handle handle = nullptr;
    BLAS_OK(rocblas_create_handle(&handle));
    BLAS_OK(rocblas_set_pointer_mode(handle, mode));
    BLAS_OK(rocblas_set_stream(handle, stream.get()));
    return {handle, rocblas_destroy_handle};
}

std::vector<Way> all_ways() {
    std::vector<Way> ways;
    for (Form form : {Form::plain, Form::batched, Form::strided})
        for (bool wide : {false, true})
            for (auto mode : {rocblas_pointer_mode_host, rocblas_pointer_mode_device})
                ways.push_back({form, wide, mode});
    return ways;
}

std::ostream& operator<<(std::ostream& out, const Way& way) {
    const char* const forms[] = {"plain", "batched", "strided"};
    return out << forms[static_cast<int>(way.form)] << (way.wide ? " _64" : "")
               << (way.scalars_on_device() ? ", device mode" : ", host mode");
}

}  // namespace blas

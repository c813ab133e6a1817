#include "fft/handles.h"

#include "support/text.h"

void throw_unless_rocfft_success(rocfft_status status, const char* call) {
    if (status == rocfft_status_success) return;
    const std::string spelled = call;
    throw std::runtime_error(text(spelled.substr(0, spelled.find('(')), " gave status ", status));
}

Description create_description() {
    rocfft_plan_description description = nullptr;
    ROCFFT_OK(rocfft_plan_description_create(&description));
    return {description, rocfft_plan_description_destroy};
}

ExecutionInfo create_execution_info() {
    rocfft_execution_info info = nullptr;
    ROCFFT_OK(rocfft_execution_info_create(&info));
    return {info, rocfft_execution_info_destroy};
}

static rocfft_array_type array_type(const Problem& problem, const Layout& layout, bool real) {
    if (real) return rocfft_array_type_real;
    if (problem.is_real())
        return layout.planar ? rocfft_array_type_hermitian_planar
                             : rocfft_array_type_hermitian_interleaved;
    return layout.planar ? rocfft_array_type_complex_planar : rocfft_array_type_complex_interleaved;
}

void set_layout(const Description& description, const Problem& problem) {
    const auto offsets = [](const Layout& layout) {
        return layout.offsets == Layout{}.offsets ? nullptr : layout.offsets.data();
    };
    const auto strides = [](const Layout& layout) {
        return layout.strides.empty() ? nullptr : layout.strides.data();
    };
    const Layout &in = problem.input, &out = problem.output;
    ROCFFT_OK(rocfft_plan_description_set_data_layout(
        description.get(), array_type(problem, in, problem.transform == r2c),
        array_type(problem, out, problem.transform == c2r), offsets(in), offsets(out),
        in.strides.size(), strides(in), in.distance, out.strides.size(), strides(out),
        out.distance));
}

Description describe(const Problem& problem) {
    const bool has_layout = problem.input != Layout{} || problem.output != Layout{};
    if (!has_layout && problem.scale == 1) return {};
    const Description description = create_description();
    if (has_layout) set_layout(description, problem);
    if (problem.scale != 1)
        ROCFFT_OK(rocfft_plan_description_set_scale_factor(description.get(), problem.scale));
    return description;
}

rocfft_status try_to_plan(rocfft_plan* plan, const Problem& problem,
                          rocfft_plan_description description) {
    const auto placement =
        problem.in_place ? rocfft_placement_inplace : rocfft_placement_notinplace;
    return rocfft_plan_create(plan, placement, problem.transform, problem.precision,
                              problem.lengths.size(), problem.lengths.data(), problem.batch,
                              description);
}

Plan create_plan(const Problem& problem, const Description& description) {
    rocfft_plan handle = nullptr;
    const rocfft_status status = try_to_plan(&handle, problem, description.get());
    const Plan plan(handle, rocfft_plan_destroy);
    throw_unless_rocfft_success(status, "rocfft_plan_create");
    return plan;
}

Plan create_plan(const Problem& problem) { return create_plan(problem, describe(problem)); }

size_t work_bytes(const Plan& plan) {
    size_t bytes = 0;
    ROCFFT_OK(rocfft_plan_get_work_buffer_size(plan.get(), &bytes));
    return bytes;
}

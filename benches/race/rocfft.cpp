// An FFT through rocFFT's API.
#include <rocfft/rocfft.h>

#include "harness/library.h"
#include "race/fft.h"

namespace {

struct Rocfft {
    Library library;
    Entry create = library["rocfft_plan_create"];
    Entry destroy = library["rocfft_plan_destroy"];
    Entry work_size = library["rocfft_plan_get_work_buffer_size"];
    Entry execute = library["rocfft_execute"];
    Entry create_description = library["rocfft_plan_description_create"];
    Entry destroy_description = library["rocfft_plan_description_destroy"];
    Entry set_layout = library["rocfft_plan_description_set_data_layout"];
    Entry create_info = library["rocfft_execution_info_create"];
    Entry destroy_info = library["rocfft_execution_info_destroy"];
    Entry set_stream = library["rocfft_execution_info_set_stream"];
    Entry set_work = library["rocfft_execution_info_set_work_buffer"];
};

rocfft_transform_type transform_type(Direction direction) {
    if (direction == Direction::forward) return rocfft_transform_type_complex_forward;
    if (direction == Direction::inverse) return rocfft_transform_type_complex_inverse;
    return direction == Direction::real_to_complex ? rocfft_transform_type_real_forward
                                                   : rocfft_transform_type_real_inverse;
}

rocfft_precision precision(size_t width) {
    if (width == 2) return rocfft_precision_half;
    return width == 4 ? rocfft_precision_single : rocfft_precision_double;
}

class RocfftPlan : public FftPlan {
  public:
    RocfftPlan(const Rocfft& api, const FftProblem& problem, void* in, void* out)
        : api_(api), in_(in), out_(out), callbacks_(problem.callbacks) {
        rocfft_plan_description description = nullptr;
        const Defer destroy_description{[&] {
            if (description) api.destroy_description.unchecked(description);
        }};
        if (problem.layout == Layout::columns || callbacks_) api.create_description(&description);
        if (callbacks_) {
            const auto set = [&](const std::string& role, const Callbacks::Code& code) {
                api.library["rocfft_plan_description_set_" + role + "_callback"](
                    description, ("c_" + code.name).c_str(), code.bitcode.data(),
                    code.bitcode.size(), size_t{0});
            };
            set("load", callbacks_->load);
            set("store", callbacks_->store);
        }
        if (problem.layout == Layout::columns) {
            const auto type = rocfft_array_type_complex_interleaved;
            const size_t rank = 1, distance = 1, *stride = &problem.batch, *offsets = nullptr;
            api.set_layout(description, type, type, offsets, offsets, rank, stride, distance, rank,
                           stride, distance);
        }
        const auto placement = problem.layout == Layout::in_place ? rocfft_placement_inplace
                                                                  : rocfft_placement_notinplace;
        api.create(&plan_, placement, transform_type(problem.direction), precision(problem.width),
                   problem.shape.size(), problem.shape.data(), problem.batch, description);
    }

    ~RocfftPlan() override {
        api_.destroy_info.unchecked(info_);
        api_.destroy.unchecked(plan_);
    }

    std::optional<size_t> prepare() override {
        size_t bytes = 0;
        api_.work_size(plan_, &bytes);
        api_.create_info(&info_);
        api_.set_stream(info_, work_stream());
        if (callbacks_) {
            void *window = callbacks_->window.get(), *filter = callbacks_->filter.get();
            api_.library["rocfft_execution_info_set_load_callback_data"](info_, &window, size_t{1});
            api_.library["rocfft_execution_info_set_store_callback_data"](info_, &filter,
                                                                          size_t{1});
        }
        if (bytes > 0) api_.set_work(info_, work_.emplace(allocate(bytes)).get(), bytes);
        return bytes;
    }

    void execute() override { api_.execute(plan_, &in_, &out_, info_); }

  private:
    const Rocfft& api_;
    void *in_, *out_;
    std::shared_ptr<const Callbacks> callbacks_;
    rocfft_plan plan_ = nullptr;
    rocfft_execution_info info_ = nullptr;
    std::optional<Buffer> work_;
};

}  // namespace

Planner rocfft_planner(const std::string& folder) {
    const Library library(folder + "/librocfft.so");
    library["rocfft_setup"]();
    return [api = Rocfft{library}](const FftProblem& problem, void* in, void* out) {
        return std::make_unique<RocfftPlan>(api, problem, in, out);
    };
}

const Planner& our_planner() {
    static const Planner planner = rocfft_planner(library_folder);
    return planner;
}

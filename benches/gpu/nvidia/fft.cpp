// cuFFT's side of the FFT race.
#include "race/fft.h"

#include <cufftXt.h>

#include "gpu/peers.h"

namespace {

cudaDataType data_type(size_t width, bool is_real) {
    if (width == 2) return is_real ? CUDA_R_16F : CUDA_C_16F;
    if (width == 4) return is_real ? CUDA_R_32F : CUDA_C_32F;
    return is_real ? CUDA_R_64F : CUDA_C_64F;
}

struct Handle {
    cufftHandle value;
    Handle() { CHECK(cufftCreate(&value)); }
    ~Handle() { cufftDestroy(value); }
};

class CufftPlan : public FftPlan {
  public:
    CufftPlan(const FftProblem& problem, void* in, void* out) : in_(in), out_(out) {
        const bool real_in = problem.has_real_input();
        const bool real_out = problem.has_real_output();
        sign_ = real_in || problem.direction == Direction::forward ? CUFFT_FORWARD : CUFFT_INVERSE;

        std::vector<long long> lengths(problem.shape.rbegin(), problem.shape.rend());
        // With no embedding cuFFT ignores the stride and distance, and pads real rows in place.
        long long* embedding = problem.layout == Layout::columns ? lengths.data() : nullptr;
        const long long stride = embedding ? problem.batch : 1, distance = embedding ? 1 : 0;
        // Allocating the work memory is left out of the planning time, as it is for us.
        CHECK(cufftSetAutoAllocation(handle_.value, 0));
        if (problem.callbacks) link(problem);
        CHECK(cufftXtMakePlanMany(handle_.value, lengths.size(), lengths.data(), embedding, stride,
                                  distance, data_type(problem.width, real_in), embedding, stride,
                                  distance, data_type(problem.width, real_out), problem.batch,
                                  &work_bytes_, data_type(problem.width, false)));
        CHECK(cufftSetStream(handle_.value, cuda_stream()));
    }

    std::optional<size_t> prepare() override {
        if (work_bytes_ > 0) {
            CHECK(cufftSetWorkArea(handle_.value, work_.emplace(allocate(work_bytes_)).get()));
        }
        return work_bytes_;
    }

    void execute() override { CHECK(cufftXtExec(handle_.value, in_, out_, sign_)); }

  private:
    void link([[maybe_unused]] const FftProblem& problem) {
#if CUFFT_VERSION >= 11300
        const auto set = [&](const Callbacks::Code& code, int complex_type, bool is_real,
                             void*& data) {
            const int type = complex_type + (problem.width == 8) + 2 * is_real;
            CHECK(cufftXtSetJITCallback(handle_.value, code.name.c_str(), code.bitcode.data(),
                                        code.bitcode.size(), cufftXtCallbackType(type), &data));
        };
        window_ = problem.callbacks->window.get(), filter_ = problem.callbacks->filter.get();
        set(problem.callbacks->load, CUFFT_CB_LD_COMPLEX, problem.has_real_input(), window_);
        set(problem.callbacks->store, CUFFT_CB_ST_COMPLEX, problem.has_real_output(), filter_);
#else
        fail("this cuFFT takes no callbacks as LTO-IR");
#endif
    }

    void *window_ = nullptr, *filter_ = nullptr;
    void *in_, *out_;
    int sign_;
    size_t work_bytes_ = 0;
    std::optional<Buffer> work_;
    Handle handle_;
};

}  // namespace

FftPeer fft_peer() {
    const Planner planner = [](const FftProblem& problem, void* in, void* out) {
        return std::make_unique<CufftPlan>(problem, in, out);
    };
    return {"cuFFT", {planner}, planner};
}

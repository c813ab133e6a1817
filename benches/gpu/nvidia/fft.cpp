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
        const bool real_in = problem.direction == Direction::real_to_complex;
        const bool real_out = problem.direction == Direction::complex_to_real;
        sign_ = real_in || problem.direction == Direction::forward ? CUFFT_FORWARD : CUFFT_INVERSE;

        std::vector<long long> lengths(problem.shape.rbegin(), problem.shape.rend());
        // With no embedding cuFFT ignores the stride and distance, and pads real rows in place.
        long long* embedding = problem.layout == Layout::columns ? lengths.data() : nullptr;
        const long long stride = embedding ? problem.batch : 1, distance = embedding ? 1 : 0;
        // Allocating the work memory is left out of the planning time, as it is for us.
        CHECK(cufftSetAutoAllocation(handle_.value, 0));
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

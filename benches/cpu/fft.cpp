// FFTW's side of the FFT race.
#include "race/fft.h"

#include <fftw3.h>

#include "cpu/cpu.h"

namespace {

// FFTW_MEASURE uses every thread it is given, even where waking them costs more than they save.
constexpr size_t small_bytes = 1 << 20;

template <class Real>
struct Fftw;

#define DECLARE_FFTW(Real, prefix)                                       \
    template <>                                                          \
    struct Fftw<Real> {                                                  \
        using Complex = prefix##_complex;                                \
        using Plan = prefix##_plan;                                      \
        static constexpr auto use_threads = prefix##_plan_with_nthreads; \
        static constexpr auto plan_c2c = prefix##_plan_many_dft;         \
        static constexpr auto plan_r2c = prefix##_plan_many_dft_r2c;     \
        static constexpr auto plan_c2r = prefix##_plan_many_dft_c2r;     \
        static constexpr auto execute = prefix##_execute;                \
        static constexpr auto destroy = prefix##_destroy_plan;           \
    }
DECLARE_FFTW(float, fftwf);
DECLARE_FFTW(double, fftw);

template <class Real>
class FftwPlan : public FftPlan {
    using Api = Fftw<Real>;
    using Complex = typename Api::Complex;

  public:
    FftwPlan(const FftProblem& problem, void* in, void* out, int threads, unsigned effort) {
        const std::vector<int> lengths(problem.shape.rbegin(), problem.shape.rend());
        const bool columns = problem.layout == Layout::columns;
        const int stride = columns ? problem.batch : 1;
        // With no embedding FFTW packs the rows, and pads real ones in place.
        const auto plan = [&](auto planner, auto* from, auto* to, auto... sign) {
            const int in_distance = columns ? 1 : problem.in_bytes() / problem.batch / sizeof *from;
            const int out_distance = columns ? 1 : problem.out_bytes() / problem.batch / sizeof *to;
            return planner(lengths.size(), lengths.data(), problem.batch, from, nullptr, stride,
                           in_distance, to, nullptr, stride, out_distance, sign..., effort);
        };
        Api::use_threads(threads);
        if (problem.direction == Direction::real_to_complex) {
            plan_ = plan(Api::plan_r2c, static_cast<Real*>(in), static_cast<Complex*>(out));
        } else if (problem.direction == Direction::complex_to_real) {
            plan_ = plan(Api::plan_c2r, static_cast<Complex*>(in), static_cast<Real*>(out));
        } else {
            plan_ = plan(Api::plan_c2c, static_cast<Complex*>(in), static_cast<Complex*>(out),
                         problem.direction == Direction::forward ? FFTW_FORWARD : FFTW_BACKWARD);
        }
        if (!plan_) fail("FFTW has no plan");
    }

    ~FftwPlan() override { Api::destroy(plan_); }

    std::optional<size_t> prepare() override { return {}; }

    void execute() override { Api::execute(plan_); }

  private:
    typename Api::Plan plan_;
};

Planner planner(int threads, unsigned effort) {
    return [=](const FftProblem& problem, void* in, void* out) -> std::unique_ptr<FftPlan> {
        if (problem.width == sizeof(float)) {
            return std::make_unique<FftwPlan<float>>(problem, in, out, threads, effort);
        }
        return std::make_unique<FftwPlan<double>>(problem, in, out, threads, effort);
    };
}

}  // namespace

std::string open_fftw() {
    if (!fftwf_init_threads() || !fftw_init_threads()) fail("FFTW cannot use threads");
    return fftw_version;
}

Result race_fftw(const FftProblem& problem) {
    FftPeer peer{"FFTW", {planner(thread_count(), FFTW_MEASURE)}, planner(1, FFTW_ESTIMATE)};
    if (problem.moved_bytes() <= small_bytes) peer.planners.push_back(planner(1, FFTW_MEASURE));
    return race_fft(problem, peer);
}

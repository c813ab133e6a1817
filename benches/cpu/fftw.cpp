// FFTW's side of the race.
#include <fftw3.h>

#include "cpu/cpu.h"
#include "harness/library.h"

namespace {

// One precision. The two precisions' functions differ only in what they point to.
struct Api {
    Library library;
    std::string prefix, wisdom_path;

    void* prefixed(const char* name) const { return library[prefix + name].address; }
};

#define FUNCTION(api, name) reinterpret_cast<decltype(&fftw_##name)>((api).prefixed(#name))

// By the width of a real number.
std::map<size_t, Api> apis;

void open_precision(const std::string& folder, size_t width, const std::string& suffix) {
    const bool is_kept = !folder.empty();
    const Api api{Library(is_kept ? folder + "/lib/libfftw3" + suffix + ".so.3"
                                  : "libfftw3" + suffix + "_threads.so.3"),
                  "fftw" + suffix + "_",
                  is_kept ? folder + "/wisdom-" + std::to_string(8 * width) : ""};
    if (!FUNCTION(api, init_threads)()) fail("FFTW cannot use threads");
    if (is_kept) FUNCTION(api, import_wisdom_from_filename)(api.wisdom_path.c_str());
    apis.emplace(width, api);
}

class FftwPlan : public FftPlan {
  public:
    FftwPlan(const Api& api, const FftProblem& problem, void* in, void* out, int threads,
             unsigned effort)
        : execute_(FUNCTION(api, execute)), destroy_(FUNCTION(api, destroy_plan)) {
        const std::vector<int> lengths(problem.shape.rbegin(), problem.shape.rend());
        const bool columns = problem.layout == Layout::columns;
        const int stride = columns ? problem.batch : 1;
        // With no embedding FFTW packs the rows, and pads real ones in place.
        const auto plan = [&](auto planner, auto* from, auto* to, auto... sign) {
            const auto distance = [&](size_t bytes, size_t reals) -> int {
                return columns ? 1 : bytes / problem.batch / reals / problem.width;
            };
            return planner(lengths.size(), lengths.data(), problem.batch, from, nullptr, stride,
                           distance(problem.in_bytes(), sizeof *from / sizeof(double)), to, nullptr,
                           stride, distance(problem.out_bytes(), sizeof *to / sizeof(double)),
                           sign..., effort);
        };
        const auto real = [](void* data) { return static_cast<double*>(data); };
        const auto complex = [](void* data) { return static_cast<fftw_complex*>(data); };
        FUNCTION(api, plan_with_nthreads)(threads);
        if (problem.direction == Direction::real_to_complex) {
            plan_ = plan(FUNCTION(api, plan_many_dft_r2c), real(in), complex(out));
        } else if (problem.direction == Direction::complex_to_real) {
            plan_ = plan(FUNCTION(api, plan_many_dft_c2r), complex(in), real(out));
        } else {
            plan_ = plan(FUNCTION(api, plan_many_dft), complex(in), complex(out),
                         problem.direction == Direction::forward ? FFTW_FORWARD : FFTW_BACKWARD);
        }
        if (!plan_) fail("the peer has no plan");
    }

    ~FftwPlan() override { destroy_(plan_); }

    std::optional<size_t> prepare() override { return {}; }

    void execute() override { execute_(plan_); }

  private:
    void (*execute_)(fftw_plan), (*destroy_)(fftw_plan);
    fftw_plan plan_;
};

Planner planner(int threads, unsigned effort) {
    return [=](const FftProblem& problem, void* in, void* out) {
        return std::make_unique<FftwPlan>(apis.at(problem.width), problem, in, out, threads,
                                          effort);
    };
}

}  // namespace

std::string open_fftw(const std::string& folder) {
    open_precision(folder, sizeof(float), "f");
    open_precision(folder, sizeof(double), "");
    return static_cast<const char*>(apis.at(sizeof(double)).prefixed("version"));
}

Planner fftw_planner(int threads) { return planner(threads, FFTW_MEASURE); }

Planner quick_fftw_planner() { return planner(1, FFTW_ESTIMATE); }

void save_fftw_wisdom(size_t width) {
    const Api& api = apis.at(width);
    if (!api.wisdom_path.empty()) FUNCTION(api, export_wisdom_to_filename)(api.wisdom_path.c_str());
}

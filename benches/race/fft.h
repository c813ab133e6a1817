// The FFT race, the same for every machine.
#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "race/fft_problem.h"

// A plan, bound to its input and output. Making one may overwrite both.
class FftPlan {
  public:
    FftPlan() = default;
    FftPlan(const FftPlan&) = delete;
    virtual ~FftPlan() = default;

    // Obtains what execution needs, and returns the bytes of work memory, if the library tells.
    virtual std::optional<size_t> prepare() = 0;
    virtual void execute() = 0;
};

using Planner = std::function<std::unique_ptr<FftPlan>(const FftProblem&, void* in, void* out)>;

struct FftPeer {
    std::string name;
    // The peer's figures are those of the planner whose plan runs fastest.
    std::vector<Planner> planners;
    // For making test data. It leaves the buffers alone.
    Planner quick_planner;
    // Of a second library. A plan that it cannot make, or that gives another result, is reported
    // in place of its time.
    std::vector<Planner> other_planners = {};
    // How long any library's threads may spin after a call, on the next contestant's cores.
    std::chrono::milliseconds rest{0};
};

// Loads the folder's library and sets it up, so that no timing includes that. It must outlive its
// plans.
Planner rocfft_planner(const std::string& folder);
const Planner& our_planner();

// Otherwise the peer's quick planner only checks our result, which is enough to compare two builds.
inline bool times_fft_peers = true;

Result race_fft(const FftProblem& problem, FftPeer peer);

#include "race/fft.h"

#include <thread>

namespace {

constexpr int replans = 5;

// Of the relative L2 distance between two sound transforms.
double tolerance(size_t width) { return width == 2 ? 1e-2 : width == 4 ? 1e-5 : 1e-13; }

// The buffers of one case, which every contestant uses in turn.
class Track {
  public:
    Track(const FftProblem& problem, const FftPeer& peer)
        : problem_(problem),
          rest_(peer.rest),
          source_(allocate(problem.in_bytes())),
          input_(allocate(problem.in_bytes())),
          output_(allocate(problem.out_bytes())) {
        if (problem.direction == Direction::complex_to_real) {
            make_spectrum(peer.quick_planner);
        } else {
            randomize(source_.get(), problem.in_bytes(), problem.width);
        }
    }

    void* out() const { return (problem_.layout == Layout::in_place ? input_ : output_).get(); }

    // Leaves the transform of the source in out().
    Figures run(const Planner& planner) const {
        Figures figures;
        std::unique_ptr<FftPlan> plan;
        const double plan_ms = wall_ms([&] { plan = planner(problem_, input_.get(), out()); });
        if (const auto bytes = plan->prepare()) figures.work_bytes = *bytes;
        const auto execute = [&] { plan->execute(); };

        clear();
        figures.first_ms = plan_ms + wall_ms(execute);
        figures.us = median_us(problem_.moved_bytes(), execute, [&] { restore_input(); });
        if (!problem_.callbacks) figures.replan_us = replan_us(planner);
        clear();
        execute();
        finish();
        std::this_thread::sleep_for(rest_);
        return figures;
    }

    void run_untimed(const Planner& planner) const {
        const auto plan = planner(problem_, input_.get(), out());
        plan->prepare();
        clear();
        plan->execute();
        finish();
    }

  private:
    // Libraries disagree on input that is not the spectrum of real data.
    void make_spectrum(const Planner& planner) const {
        FftProblem forward = problem_;
        forward.direction = Direction::real_to_complex;
        forward.layout = Layout::out_of_place;
        forward.callbacks = nullptr;
        const double scale = 1 / std::sqrt(forward.points());
        randomize(output_.get(), forward.in_bytes(), forward.width, scale);
        const auto plan = planner(forward, output_.get(), source_.get());
        plan->prepare();
        plan->execute();
        finish();
    }

    // A transform may overwrite its input.
    void restore_input() const { copy(input_.get(), source_.get(), problem_.in_bytes()); }

    void clear() const {
        poison(output_.get(), problem_.out_bytes());
        restore_input();
    }

    double replan_us(const Planner& planner) const {
        std::unique_ptr<FftPlan> plan;
        return time_us({.statistic = median, .samples = replans, .reset = [&] { plan.reset(); }},
                       [&] { plan = planner(problem_, input_.get(), out()); });
    }

    const FftProblem& problem_;
    std::chrono::milliseconds rest_;
    Buffer source_, input_, output_;
};

}  // namespace

Result race_fft(const FftProblem& problem, FftPeer peer) {
    const Planner ours = our_planner();
    Result result;
    result.peer_name = peer.name;
    result.floor_us = copy_floor_us(problem.moved_bytes());

    const Track track(problem, peer);
    if (!times_fft_peers) {
        peer.planners = peer.other_planners = {};
        track.run_untimed(peer.quick_planner);
    }
    for (const Planner& planner : peer.planners) {
        const Figures figures = track.run(planner);
        if (std::isnan(result.peer.us) || figures.us < result.peer.us) result.peer = figures;
    }
    const size_t bytes = problem.out_bytes();
    const Buffer want = allocate(bytes);
    copy(want.get(), track.out(), bytes);

    const auto error = [&] {
        return relative_l2(track.out(), want.get(), bytes, problem.width, problem.out_rows());
    };
    result.ours = track.run(ours);
    result.judge(error(), tolerance(problem.width));

    if (problem.callbacks) {
        FftProblem plain = problem;
        plain.callbacks = nullptr;
        const auto without = [&](const FftProblem&, void* in, void* out) {
            return ours(plain, in, out);
        };
        result.plain_us = track.run(without).us * problem.moved_bytes() / plain.moved_bytes();
    }
    for (const Planner& planner : peer.other_planners) {
        try {
            const double us = track.run(planner).us;
            if (!(error() <= tolerance(problem.width))) fail("it disagrees with " + peer.name);
            result.other_us = std::fmin(result.other_us, us);
        } catch (const std::runtime_error& fault) {
            result.other_fault = fault.what();
        }
    }
    return result;
}

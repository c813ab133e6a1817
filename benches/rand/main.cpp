// Races our host generators against AMD's and against MKL. See docs/performance.md.
#include <unistd.h>

#include <cmath>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <set>

#include "harness/harness.h"
#include "rand/contestant.h"

namespace {

// All the words of MT19937's engines, so that no call is spared its refill.
constexpr size_t twister_words = 8192 * 624;

const Engine engines[] = {
    {"xorwow", ROCRAND_RNG_PSEUDO_XORWOW},
    {"mrg32k3a", ROCRAND_RNG_PSEUDO_MRG32K3A},
    {"mrg31k3p", ROCRAND_RNG_PSEUDO_MRG31K3P},
    {"lfsr113", ROCRAND_RNG_PSEUDO_LFSR113},
    {"mtgp32", ROCRAND_RNG_PSEUDO_MTGP32},
    {"mt19937", ROCRAND_RNG_PSEUDO_MT19937, 1, twister_words},
    {"philox", ROCRAND_RNG_PSEUDO_PHILOX4_32_10},
    {"threefry2x32", ROCRAND_RNG_PSEUDO_THREEFRY2_32_20},
    {"threefry2x64", ROCRAND_RNG_PSEUDO_THREEFRY2_64_20},
    {"threefry4x32", ROCRAND_RNG_PSEUDO_THREEFRY4_32_20},
    {"threefry4x64", ROCRAND_RNG_PSEUDO_THREEFRY4_64_20},
    {"sobol32", ROCRAND_RNG_QUASI_SOBOL32},
    {"sobol32x16", ROCRAND_RNG_QUASI_SOBOL32, 16},
    {"sobol64", ROCRAND_RNG_QUASI_SOBOL64},
    {"scrambled32", ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL32},
    {"scrambled64", ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64},
};

struct Kind {
    std::string name;
    Output output;
    size_t bytes;
};

const Kind kinds[] = {
    {"u32", Output::bits, 4},
    {"uniform-f32", Output::uniform_f32, 4},
    {"uniform-f64", Output::uniform_f64, 8},
    {"normal-f32", Output::normal_f32, 4},
    {"normal-f64", Output::normal_f64, 8},
    {"poisson", Output::poisson, 4},
};

// AMD's generators visit all of their engines in every call, so they sit out the smaller count.
constexpr size_t small_count = 1 << 16;
// The contestants take turns, so that a busy spell of the machine does not fall on one alone.
constexpr int turns = 4;

using Buffer = std::unique_ptr<void, void (*)(void*)>;

Buffer allocate() { return {std::aligned_alloc(4096, twister_words * sizeof(double)), std::free}; }

double turn_us(const Action& run) {
    const bool is_alone = thread_count() == 1;
    // One thread is timed by its CPU time, which leaves out what other programs take. The most
    // rounds keep MKL within the period of its Sobol sequence.
    const Method method{.clock = host_clock(is_alone ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC),
                        .fill_us = 1e4,
                        .most_rounds = 200};
    const double us = time_us(method, run);
    // OpenMP's threads and ours spin for a while, on the cores that the next contestant needs.
    if (!is_alone) usleep(20'000);
    return us;
}

// AMD's inverse error function cancels near the median, so only values away from it are compared.
template <class T>
bool normals_agree(const void* got, const void* want, size_t count, double tolerance) {
    const auto *ours = static_cast<const T*>(got), *theirs = static_cast<const T*>(want);
    return std::equal(ours, ours + count, theirs, [=](T a, T b) {
        return std::abs(a - b) <= tolerance || (std::abs(a) < 0.05 && std::abs(b) < 0.05);
    });
}

bool agree(const Kind& kind, const void* got, const void* want, size_t count) {
    if (kind.output == Output::normal_f32) return normals_agree<float>(got, want, count, 1e-4);
    if (kind.output == Output::normal_f64) return normals_agree<double>(got, want, count, 1e-11);
    return std::memcmp(got, want, count * kind.bytes) == 0;
}

// rocRAND 6.4's scrambled Sobol numbers leave cells empty, so ours differ on purpose.
bool is_comparable(const Engine& engine) { return !engine.name.starts_with("scrambled"); }

class Race {
  public:
    Race(std::string match, const std::string& ours, const std::string& amd, const std::string& mkl)
        : match_(std::move(match)), ours_(ours) {
        if (!amd.empty()) amd_.emplace(amd);
        if (!mkl.empty()) mkl_.emplace(mkl);
    }

    void run() {
        print_heading(describe_host() + (amd_ ? ", rocRAND" : "") + (mkl_ ? ", MKL" : ""));
        for (const Engine& engine : engines) run(engine);
        if (!has_matched_) fail("no case matches '" + match_ + "'");
    }

  private:
    // All of an engine's cases share generators, since AMD's MT19937 takes a minute to start.
    void run(const Engine& engine) {
        const HostGenerator timed(ours_, engine), checked(ours_, engine);
        std::optional<HostGenerator> amd;
        if (amd_) amd.emplace(*amd_, engine);
        for (const Kind& kind : kinds) {
            for (const size_t count : {small_count, engine.large_count}) {
                const std::string name =
                    "rand-" + engine.name + '-' + kind.name + '-' + std::to_string(count);
                if (name.find(match_) == std::string::npos) continue;
                has_matched_ = true;
                const Request request{kind.output, output_.get(), count};
                Result result{.peer_name = amd ? "rocRAND" : "-", .elements = double(count)};
                for (int turn = 0; turn < turns; ++turn) {
                    result.other_us = std::fmin(result.other_us, mkl_us(engine, request));
                    const double us = turn_us([&] { timed.fill(request); });
                    result.ours.us = std::fmin(result.ours.us, us);
                    if (!amd || count == small_count) continue;
                    const bool agrees = time_amd(kind, request, *amd, checked, result.peer.us);
                    if (!agrees && is_comparable(engine)) result.judge(false);
                }
                print_row({name, engine.name, "rand"}, result);
            }
        }
    }

    double mkl_us(const Engine& engine, const Request& request) const {
        double best = NAN;
        if (!mkl_) return best;
        for (const int threads : std::set{1, thread_count()}) {
            for (const Action& method : mkl_methods(*mkl_, engine, request, threads)) {
                best = std::fmin(best, turn_us(method));
            }
        }
        return best;
    }

    // `follower` is ours, and makes the same calls. Returns whether the last of each agree.
    bool time_amd(const Kind& kind, const Request& request, const HostGenerator& amd,
                  const HostGenerator& follower, double& least_us) const {
        int calls = 0;
        least_us = std::fmin(least_us, turn_us([&] { amd.fill(request), ++calls; }));
        while (calls-- > 0) follower.fill({request.output, copy_.get(), request.count});
        return agree(kind, copy_.get(), request.data, request.count);
    }

    std::string match_;
    Library ours_;
    std::optional<Library> amd_, mkl_;
    Buffer output_ = allocate(), copy_ = allocate();
    bool has_matched_ = false;
};

}  // namespace

void run_race(const std::vector<std::string>& command_line) {
    auto [flags, words] = Options(command_line, {"--lib", "--match", "--amd", "--mkl"});
    if (!words.empty() || flags["--lib"].empty()) {
        fail("the arguments are --lib DIR [--match TEXT] [--amd LIBRARY] [--mkl LIBRARY]");
    }
    // MKL's threads are the race's own.
    setenv("MKL_THREADING_LAYER", "sequential", 1);
    const std::string ours = flags["--lib"] + "/librocrand.so";
    Race(lower_case(flags["--match"]), ours, flags["--amd"], flags["--mkl"]).run();
}

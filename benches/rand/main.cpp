// Races our host generators against AMD's and against MKL. See docs/rocrand.md.
// Exit status: 0 all is well, 1 our numbers differ from AMD's, 2 the race cannot run.
#include <sched.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <numeric>
#include <optional>
#include <set>

#include "rand/contestant.h"

namespace {

constexpr const char* usage =
    "usage: race-rand MATCH OURS AMD MKL, where a peer's path may be empty";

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

int thread_count() {
    const char* text = std::getenv("ANYROC_THREADS");
    if (text && *text) return std::max(1, std::atoi(text));
    cpu_set_t allowed;
    CHECK(sched_getaffinity(0, sizeof allowed, &allowed));
    return CPU_COUNT(&allowed);
}

// One thread is timed by its CPU time, which leaves out what other programs take.
double sample_us(const Action& run) {
    static const clockid_t clock = thread_count() == 1 ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC;
    timespec start, end;
    clock_gettime(clock, &start);
    run();
    clock_gettime(clock, &end);
    return (end.tv_sec - start.tv_sec) * 1e6 + (end.tv_nsec - start.tv_nsec) / 1e3;
}

// Nanoseconds a value, from the least of many samples, so that other work does not show.
double best_ns(const Action& run, size_t count) {
    // The most keeps MKL within the period of its Sobol sequence.
    constexpr int most_samples = 200;
    constexpr double least_us = 1e4;
    double best = INFINITY, spent = 0;
    for (int sample = 0; spent < least_us && sample < most_samples; ++sample) {
        const double us = sample_us(run);
        best = std::min(best, us), spent += us;
    }
    // OpenMP's threads and ours spin for a while, on the cores that the next contestant needs.
    if (thread_count() > 1) usleep(20'000);
    return best * 1e3 / count;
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

class Race {
  public:
    Race(std::string match, const char* ours, const char* amd, const char* mkl)
        : match_(std::move(match)), ours_(ours) {
        if (*amd) amd_.emplace(amd);
        if (*mkl) mkl_.emplace(mkl);
    }

    bool run() {
        std::printf("# threads: %d; nanoseconds a value; nan: not raced\n", threads_);
        std::puts("case\tours\trocRAND\tMKL\trocRAND/ours\tMKL/ours");
        for (const Engine& engine : engines) run(engine);
        if (!has_matched_) fail("no case matches '" + match_ + "'");
        for (const auto& [name, ratios] : ratios_) {
            const auto add_log = [](double sum, double ratio) { return sum + std::log(ratio); };
            const double logs = std::accumulate(ratios.begin(), ratios.end(), 0.0, add_log);
            std::printf("# %s: geometric mean %.2f, least %.2f\n", name.c_str(),
                        std::exp(logs / ratios.size()),
                        *std::min_element(ratios.begin(), ratios.end()));
        }
        return all_agree_;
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
                double mkl_ns = NAN, our_ns = NAN, amd_ns = NAN;
                for (int turn = 0; turn < turns; ++turn) {
                    mkl_ns = std::fmin(mkl_ns, time_mkl(engine, request));
                    our_ns = std::fmin(our_ns, best_ns([&] { timed.fill(request); }, count));
                    if (!amd || count == small_count) continue;
                    amd_ns = std::fmin(amd_ns, time_amd(name, kind, request, *amd, checked));
                }
                std::printf("%s\t%.3f\t%.3f\t%.3f\t%.1f\t%.2f\n", name.c_str(), our_ns, amd_ns,
                            mkl_ns, amd_ns / our_ns, mkl_ns / our_ns);
                std::fflush(stdout);
                record("rocRAND/ours, " + engine.name, amd_ns / our_ns);
                record("MKL/ours, " + engine.name, mkl_ns / our_ns);
            }
        }
    }

    double time_mkl(const Engine& engine, const Request& request) const {
        double best = NAN;
        if (!mkl_) return best;
        for (const int threads : std::set{1, threads_}) {
            for (const Action& method : mkl_methods(*mkl_, engine, request, threads)) {
                best = std::fmin(best, best_ns(method, request.count));
            }
        }
        return best;
    }

    // `follower` is ours, and makes the same calls, so that the last of each can be compared.
    double time_amd(const std::string& name, const Kind& kind, const Request& request,
                    const HostGenerator& amd, const HostGenerator& follower) {
        int calls = 0;
        const double ns = best_ns([&] { amd.fill(request), ++calls; }, request.count);
        while (calls-- > 0) follower.fill({request.output, copy_.get(), request.count});
        if (!agree(kind, copy_.get(), request.data, request.count)) {
            std::fprintf(stderr, "%s differs from rocRAND\n", name.c_str());
            all_agree_ = false;
        }
        return ns;
    }

    void record(const std::string& name, double ratio) {
        if (!std::isnan(ratio)) ratios_[name].push_back(ratio);
    }

    std::string match_;
    Library ours_;
    std::optional<Library> amd_, mkl_;
    int threads_ = thread_count();
    Buffer output_ = allocate(), copy_ = allocate();
    std::map<std::string, std::vector<double>> ratios_;
    bool has_matched_ = false, all_agree_ = true;
};

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 5) fail(usage);
    // MKL's threads are the race's own.
    setenv("MKL_THREADING_LAYER", "sequential", 1);
    return Race(argv[1], argv[2], argv[3], argv[4]).run() ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "race-rand: %s\n", error.what());
    return 2;
}

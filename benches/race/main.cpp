// Races our libraries against their peers and the memory floor. See docs/performance.md.
// Exit status: 0 all is well, 1 a case failed or disagreed with the peer, 2 the race cannot run.
#include <atomic>
#include <cstdio>
#include <thread>

#include "race/fft.h"
#include "race/library.h"
#include "race/machine.h"

namespace {

constexpr const char* usage = "usage: race CASES.tsv --lib DIR [--match TEXT] [--plan-only]";

struct Options {
    std::string cases, library, match;
    bool plan_only = false;
};

Options parse_options(int argc, char** argv) {
    Options options;
    for (int i = 1; i < argc; ++i) {
        const std::string word = argv[i];
        if (word == "--plan-only") {
            options.plan_only = true;
        } else if (word == "--lib" || word == "--match") {
            if (++i == argc) fail(word + " needs a value");
            (word == "--lib" ? options.library : options.match) = argv[i];
        } else if (word[0] != '-' && options.cases.empty()) {
            options.cases = word;
        } else {
            fail("unknown argument '" + word + "'\n" + usage);
        }
    }
    if (options.cases.empty() || options.library.empty()) fail(usage);
    return options;
}

bool race_all(const std::vector<Case>& cases) {
    bool all_well = true;
    for (size_t i = 0; i < cases.size(); ++i) {
        Case c = cases[i];
        std::fprintf(stderr, "[%3zu/%zu] %-32s ", i + 1, cases.size(), c.name.c_str());
        Result result;
        try {
            c = fitted(c);
            result = race(c);
        } catch (const std::exception& error) {
            result = Result::failed(error.what());
        }
        if (result.status == "ok") {
            std::fprintf(stderr, "%10.2f us %7.2fx %s\n", result.ours.us,
                         result.peer.us / result.ours.us, result.peer_name.c_str());
        } else {
            std::fprintf(stderr, "%s\n", result.status.c_str());
        }
        print_row(c, result);
        all_well &= !result.is_fault();
        finish();  // A device fault would spoil every later case, so it ends the race.
    }
    return all_well;
}

// Planning compiles the kernels, so this fills the kernel cache.
bool plan_all(const std::vector<Case>& cases) {
    const Planner planner = our_planner();
    std::atomic<size_t> next = 0, planned = 0, failed = 0;
    const auto plan_some = [&] {
        for (size_t i; (i = next++) < cases.size();) {
            if (cases[i].family() != Family::fft) continue;
            try {
                planner(FftProblem(fitted(cases[i])), nullptr, nullptr);
                ++planned;
            } catch (const std::exception& error) {
                std::fprintf(stderr, "%s: %s\n", cases[i].name.c_str(), error.what());
                ++failed;
            }
        }
    };
    const double us = host_us([&] {
        std::vector<std::thread> threads(std::max(1u, std::thread::hardware_concurrency()));
        for (auto& thread : threads) thread = std::thread(plan_some);
        for (auto& thread : threads) thread.join();
    });
    std::fprintf(stderr, "%zu planned, %zu failed, in %.1f s\n", planned.load(), failed.load(),
                 us / 1e6);
    return failed == 0;
}

}  // namespace

int main(int argc, char** argv) try {
    const Options options = parse_options(argc, argv);
    const std::vector<Case> cases = read_cases(options.cases, options.match);
    library_folder = options.library;
    const std::string machine = open_machine();
    if (options.plan_only) return plan_all(cases) ? 0 : 1;
    print_heading(machine);
    return race_all(cases) ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "race: %s\n", error.what());
    return 2;
}

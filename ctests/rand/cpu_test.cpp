// Generators on the CPU, and the threads that they use.
#include <gtest/gtest.h>

#include <iostream>

#include "rand/generator.h"
#include "support/options.h"
#include "support/parallel.h"
#include "support/process.h"
#include "support/threads.h"

namespace {

using RandOnTheCpu = OnTheCpu;

// Worth sharing among four threads, with every engine.
const std::string large = "normal_double(0,1):50001";
// One for each way in which work is shared out.
const std::vector<std::string> families = {"xorwow", "philox4x32_10", "sobol32"};

TEST_F(RandOnTheCpu, ResultsDoNotDependOnTheThreadCount) {
    if (!options().child) {
        const std::string alone = rerun_in_child({{"ANYROC_THREADS", "1"}});
        EXPECT_NE(alone, "");
        EXPECT_EQ(rerun_in_child({{"ANYROC_THREADS", "7"}}), alone);
        return;
    }
    for (const Engine& engine : engines()) {
        const Generator generator(engine);
        if (engine.family == Family::sobol) generator.run("set_dimensions(3)");
        // MT19937's engines are slow to seed, so fewer are used.
        const size_t count = engine.family == Family::mt19937 ? 9'999 : 150'003;
        for (Call call : parse_calls("char,uniform,normal(0,1),normal_double(0,1),poisson(10)")) {
            call.count = count, call.misalignment = 1;
            const Outcome outcome = generator.attempt(call);
            EXPECT_EQ(outcome.status, 0) << engine.name << ' ' << call;
            std::cerr << engine.name << ' ' << call << ' ' << checksum(outcome.sample.bytes)
                      << '\n';
        }
    }
}

TEST_F(RandOnTheCpu, ManyCallersShareTheThreadsThatWereAskedFor) {
    if (!options().child) return void(rerun_in_child({{"ANYROC_THREADS", "3"}}));
    std::vector<Sample> alone;
    for (const std::string& engine : families) alone.push_back(draw(engine, large));
    all_at_once(64, [&](size_t caller) {
        const size_t family = caller % families.size();
        EXPECT_EQ(draw(families[family], large), alone[family]) << families[family];
    });
    expect_helpers(2);
}

TEST_F(RandOnTheCpu, AProcessConfinedToOneCpuStartsNoThreads) {
    if (!options().child) return rerun_on_one_cpu();
    for (const std::string& engine : families) draw(engine, large);
    expect_helpers(0);
}

TEST_F(RandOnTheCpu, AForkedChildGoesOnWithItsParentsStream) {
    if (!options().child) return void(rerun_in_child({{"ANYROC_THREADS", "4"}}));
    for (const std::string& engine : families) {
        const Generator generator(engine_named(engine));
        const Sample first = generator.run(large), second = draw(engine, large + ',' + large);
        expect_helpers(3);
        expect_after_fork([&] {
            EXPECT_EQ(generator.run(large), second) << engine;
            EXPECT_EQ(draw(engine, large), first) << engine;
        });
    }
}

}  // namespace

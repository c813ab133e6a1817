// One rank's mistake gives every rank an error. A rank that hung would keep the test from ending.
#include <gtest/gtest.h>
#include <mpi.h>

#include "distributed/faults.h"
#include "distributed/mpi/world.h"
#include "fft/refusal.h"
#include "support/guarded.h"
#include "support/text.h"

namespace {

constexpr auto failure = rocfft_status_failure;
constexpr auto bad_value = rocfft_status_invalid_arg_value;

class RefusedOnEveryRank : public testing::Test {
  protected:
    void SetUp() override {
        if (world().size == 1) GTEST_SKIP() << "there is no other rank";
    }

    // The last rank must give `status` and `reason`. Unless all of them can see the fault, the
    // others blame that rank.
    void expect_all_refuse(const std::function<rocfft_status()>& call, rocfft_status status,
                           const std::string& reason, bool is_seen_by_all) {
        if (is_culprit || is_seen_by_all)
            expect_refused(call, status, reason);
        else
            expect_refused(call, failure, text("rank ", world().size - 1, " has failed"));
    }

    void expect_unplanned(const Split& split, rocfft_status status, const std::string& reason,
                          bool is_seen_by_all) {
        const Description description = describe(split, world());
        rocfft_plan plan = nullptr;
        expect_all_refuse([&] { return try_to_plan(&plan, split.problem, description.get()); },
                          status, reason, is_seen_by_all);
        rocfft_plan_destroy(plan);
    }

    const bool is_culprit = world().rank == world().size - 1;
    const Split good = good_split(world().size, 1);
};

TEST_F(RefusedOnEveryRank, BadBricks) {
    for (const Fault& fault : brick_faults) {
        Split split = good;
        fault.spoil(split);
        const bool is_in_tiling = std::string(fault.reason).find("put bricks") != std::string::npos;
        expect_unplanned(split, fault.status, fault.reason, is_in_tiling);
    }
}

TEST_F(RefusedOnEveryRank, ASideWithNoField) {
    expect_unplanned({good.problem, good.input, {}}, bad_value, "output bricks leave a gap", true);
}

TEST_F(RefusedOnEveryRank, RanksThatDisagree) {
    const std::pair<const char*, void (*)(Problem&)> changes[] = {
        {"transform type", [](Problem& problem) { problem.transform = inverse; }},
        {"precision", [](Problem& problem) { problem.precision = fp64; }},
        {"placement", [](Problem& problem) { problem.in_place = true; }},
        {"scale", [](Problem& problem) { problem.scale = 2; }},
        {"lengths", [](Problem& problem) { ++problem.lengths[1]; }},
        {"batch", [](Problem& problem) { ++problem.batch; }},
    };
    for (const auto& [name, change] : changes) {
        Split split = good;
        if (is_culprit) change(split.problem);
        expect_unplanned(split, bad_value, text("disagree on the ", name), true);
    }
}

TEST_F(RefusedOnEveryRank, ArgumentsThatNoPlanCouldHave) {
    Split four_axes = good, no_batch = good;
    if (is_culprit) four_axes.problem.lengths.push_back(1), no_batch.problem.batch = 0;
    expect_unplanned(four_axes, rocfft_status_invalid_dimensions, "rank is 4", false);
    expect_unplanned(no_batch, bad_value, "none may be 0", false);
}

TEST_F(RefusedOnEveryRank, ANullPointerWritesNothingAnywhere) {
    const Plan plan = create_plan(good.problem, describe(good, world()));
    const Image image(good.problem.points() * 2 * sizeof(float), 1);
    const GuardedBuffer input(image), output(image);
    void *from = input.data(), *to = is_culprit ? nullptr : output.data();
    expect_all_refuse([&] { return rocfft_execute(plan.get(), &from, &to, nullptr); }, bad_value,
                      "output pointer 0 is null", false);
    output.download().require_same_as(image, "the output");

    to = output.data();
    EXPECT_EQ(rocfft_execute(plan.get(), &from, &to, nullptr), rocfft_status_success);
}

TEST(Refused, TheNullCommunicator) {
    const Description description = create_description();
    MPI_Comm null = MPI_COMM_NULL;
    EXPECT_REFUSED(rocfft_plan_description_set_comm(description.get(), rocfft_comm_mpi, &null),
                   failure, "MPI_COMM_NULL");
}

}  // namespace

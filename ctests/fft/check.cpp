#include "fft/check.h"

#include <gtest/gtest.h>

#include <iomanip>
#include <iostream>

#include "fft/factors.h"
#include "fft/trial.h"
#include "support/options.h"
#include "support/parallel.h"
#include "support/text.h"

static void require_modest_work_memory(const Problem& problem, const Plan& plan) {
    if (!std::ranges::all_of(problem.lengths, is_smooth)) return;
    const size_t scalars =
        std::max(Side::input_of(problem).scalars(), Side::output_of(problem).scalars());
    size_t limit = scalars * problem.batch * bytes_of(problem.precision);
    if (problem.precision == fp16) limit *= 2;
    if (problem.is_real() && problem.lengths[0] % 2 == 1) limit *= 2;
    limit += 1 << 20;
    if (work_bytes(plan) > limit)
        throw std::runtime_error(text(work_bytes(plan), " bytes of work memory exceed ", limit));
}

void check_all(const std::vector<Problem>& problems) {
    ASSERT_FALSE(problems.empty());
    std::vector<double> ratios(problems.size());
    std::atomic<size_t> failures = 0;
    in_parallel(problems.size(), [&](size_t index) {
        const Problem& problem = problems[index];
        if (options().trace) std::cout << "[   CASE   ] " << problem << std::endl;
        try {
            const Plan plan = create_plan(problem);
            const double ratio = Trial(problem).run(plan);
            require_modest_work_memory(problem, plan);
            ratios[index] = ratio;
        } catch (const std::exception& fault) {
            ++failures;
            ADD_FAILURE() << fault.what() << ". Rerun with --seed=" << options().seed << " --case='"
                          << problem << "'";
        }
    });
    const auto worst = std::ranges::max_element(ratios);
    std::cout << text("[ ACCURACY ] ", problems.size() - failures, " of ", problems.size(),
                      " cases pass, worst error/bound ", std::setprecision(2), *worst, ": ",
                      problems[worst - ratios.begin()], '\n');
}

void expect_solves(const Plan& plan, const Problem& problem) {
    EXPECT_NO_THROW(Trial(problem).run(plan)) << problem;
}

void expect_answer(const Problem& problem, const std::vector<Signal>& inputs,
                   const std::vector<Signal>& answers) try {
    Buffers buffers(problem);
    for (size_t batch = 0; batch < problem.batch; ++batch)
        buffers.write_input(batch, inputs.at(batch));
    const Buffers result = buffers.after(create_plan(problem));
    for (size_t batch = 0; batch < problem.batch; ++batch) {
        RelativeError error;
        error.add(result.read_output(batch), answers.at(batch));
        error.require_within_bound(problem, batch);
    }
} catch (const std::exception& fault) {
    ADD_FAILURE() << fault.what() << ": " << problem;
}

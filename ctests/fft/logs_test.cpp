// ROCFFT_LAYER's logs, and the kernel cache as its log shows it. Each test has a process of its
// own.
#include <gtest/gtest.h>
#include <hipfft/hipfft.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "fft/check.h"
#include "support/device.h"
#include "support/options.h"
#include "support/parallel.h"
#include "support/process.h"
#include "support/text.h"

namespace {

using testing::IsSubstring;

const Problem tiny{.lengths = {4}, .batch = 2};

class InChild : public testing::Test {
  protected:
    // Runs `body` in a new process whose working folder is empty.
    void run(const std::function<void()>& body) {
        if (!options().child) return void(rerun_in_child({{"ANYROC_CACHE_DIR", std::nullopt}}));
        const auto folder = std::filesystem::temp_directory_path() / text("ctests-", getpid());
        std::filesystem::create_directory(folder);
        std::filesystem::current_path(folder);
        setenv("ROCFFT_RTC_CACHE_PATH", "kernels", true);
        EXPECT_NO_THROW(body());
        std::filesystem::remove_all(folder);
    }

    // What `action` writes to one log, between a setup and a cleanup.
    static std::string log_of(const char* mask, const char* name,
                              const std::function<void()>& action) {
        setenv("ROCFFT_LAYER", mask, true);
        setenv(text("ROCFFT_LOG_", name, "_PATH").c_str(), "log", true);
        ROCFFT_OK(rocfft_setup());
        action();
        ROCFFT_OK(rocfft_cleanup());
        return text(std::ifstream("log").rdbuf());
    }

    static bool compiles() {
        return log_of("32", "RTC", [] {
                   expect_solves(create_plan(tiny), tiny);
               }).find("// ROCFFT_RTC_BEGIN") != std::string::npos;
    }
};

using Logs = InChild;

TEST_F(Logs, TheTraceHasOneWholeLineForEachCall) {
    run([] {
        std::istringstream lines(log_of("1", "TRACE", [] {
            all_at_once(4, [](size_t) {
                for (int i = 0; i < 100; ++i) create_description();
            });
            ROCFFT_OK(rocfft_setup());
        }));
        std::map<std::string, int> counts;
        for (std::string line; std::getline(lines, line);)
            ++counts[line.substr(0, line.find("0x"))];
        EXPECT_EQ(counts,
                  (decltype(counts){{"rocfft_setup", 2},
                                    {"rocfft_plan_description_create,description,", 400},
                                    {"rocfft_plan_description_destroy,description,", 400}}));
        EXPECT_EQ(capture(STDERR_FILENO, create_description), "") << "after the cleanup";
    });
}

TEST_F(Logs, DescribeAPlanAndItsRun) {
    run([] {
        const Problem problem{.transform = r2c, .lengths = {4, 3}, .batch = 2, .input = {{1, 5}}};
        const auto solve = [&] { expect_solves(create_plan(problem), problem); };
        EXPECT_EQ(log_of("2", "BENCH", solve),
                  "rocfft-bench --length 3 4 -b 2 -o -t 2 --precision single --itype 2 --otype 3 "
                  "--istride 5 1 --ostride 3 1 --idist 15 --odist 9 --ioffset 0 0 --ooffset 0 0\n");
        EXPECT_PRED_FORMAT2(IsSubstring, "input strides: 1, 5\n", log_of("8", "PLAN", solve));
        EXPECT_PRED_FORMAT2(IsSubstring, ",in_size,[4,3],total_size_bytes,240,",
                            log_of("4", "PROFILE", solve));
        const std::string trace = log_of("0x1", "TRACE", solve);
        for (const char* part : {",in_strides,[1,5],in_distance,0,out_strides,[],",
                                 ",placement,notinplace,transform_type,real_forward,precision,"
                                 "single,dimensions,2,lengths,[4,3],number_of_transforms,2,",
                                 "\nrocfft_execute,plan,0x", "\nrocfft_plan_destroy,plan,0x"})
            EXPECT_PRED_FORMAT2(IsSubstring, part, trace);
    });
}

TEST_F(Logs, GoToStandardErrorByDefaultAndNeedNoSetupUnderHipfft) {
    if (!options().child) {
        EXPECT_PRED_FORMAT2(IsSubstring, "rocfft-bench --length 4 -b 2 -t 1 ",
                            rerun_in_child({{"ROCFFT_LAYER", "2"}}));
        return;
    }
    hipfftHandle plan = nullptr;
    const DeviceMemory memory = allocate_on_device(64);
    const auto data = reinterpret_cast<hipfftComplex*>(memory.get());
    EXPECT_EQ(hipfftPlan1d(&plan, 4, HIPFFT_C2C, 2), HIPFFT_SUCCESS);
    EXPECT_EQ(hipfftExecC2C(plan, data, data, HIPFFT_BACKWARD), HIPFFT_SUCCESS);
}

class KernelCache : public InChild {
    void SetUp() override {
        if (device_kind() == DeviceKind::cpu) GTEST_SKIP() << "the CPU compiles no kernels";
    }
};

TEST_F(KernelCache, FollowsRocfftsVariablesAndTravelsInABuffer) {
    run([] {
        EXPECT_TRUE(compiles());
        EXPECT_FALSE(compiles());
        void* buffer = nullptr;
        size_t bytes = 0;
        ROCFFT_OK(rocfft_cache_serialize(&buffer, &bytes));
        ROCFFT_OK(rocfft_cleanup());

        ASSERT_EQ(std::remove("kernels"), 0);
        setenv("ROCFFT_RTC_CACHE_WRITE_DISABLE", "1", true);
        EXPECT_TRUE(compiles());
        EXPECT_EQ(rocfft_cache_deserialize(buffer, bytes - 1), rocfft_status_failure);
        EXPECT_TRUE(std::filesystem::is_empty("kernels.anyroc"));
        ROCFFT_OK(rocfft_cache_deserialize(buffer, bytes));
        EXPECT_FALSE(compiles());
        EXPECT_EQ(rocfft_cache_buffer_free(buffer), rocfft_status_success);
        EXPECT_EQ(rocfft_cache_buffer_free(buffer), rocfft_status_invalid_arg_value);

        setenv("ROCFFT_RTC_SYS_CACHE_PATH", "kernels", true);
        setenv("ROCFFT_RTC_CACHE_PATH", ":memory:", true);
        EXPECT_FALSE(compiles());
        setenv("ROCFFT_RTC_CACHE_READ_DISABLE", "1", true);
        EXPECT_TRUE(compiles());
    });
}

}  // namespace

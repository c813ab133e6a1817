// What every refused call of rocFFT must do: give its status, and log one line with the reason.
#pragma once

#include <gtest/gtest.h>
#include <rocfft/rocfft.h>
#include <unistd.h>

#include <algorithm>

#include "support/process.h"

// `reason` is some of what the log must say.
inline void expect_refused(const std::function<rocfft_status()>& call, rocfft_status expected,
                           const std::string& reason) {
    rocfft_status status = rocfft_status_success;
    const std::string log = capture(STDERR_FILENO, [&] { status = call(); });
    EXPECT_EQ(status, expected) << log;
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "rocfft_", log) << "the call is not named";
    EXPECT_PRED_FORMAT2(testing::IsSubstring, reason, log);
    EXPECT_EQ(std::ranges::count(log, '\n'), 1) << log;
}

#define EXPECT_REFUSED(call, status, reason)                  \
    do {                                                      \
        SCOPED_TRACE(#call);                                  \
        expect_refused([&] { return call; }, status, reason); \
    } while (false)

#include "harness.h"

#include <atomic>
#include <cstdio>
#include <utility>

namespace {

std::atomic<int> failures;

std::vector<std::pair<const char*, void (*)()>>& tests() {
    static std::vector<std::pair<const char*, void (*)()>> all;
    return all;
}

}  // namespace

bool add_test(const char* name, void (*body)()) {
    tests().emplace_back(name, body);
    return true;
}

void note_failure(const char* file, int line, const char* condition) {
    if (++failures <= 10) std::printf("%s:%d: %s\n", file, line, condition);
}

void judge(const char* file, const DeviceArray<Verdict>& verdict) {
    const Verdict outcome = verdict.read()[0];
    if (outcome.failed_line) note_failure(file, outcome.failed_line, "a thread did not find this");
    CHECK(outcome.passes > 0);
}

int main() {
    int failed = 0;
    for (const auto& test : tests()) {
        failures = 0;
        test.second();
        if (failures) std::printf("FAILED   %s\n", test.first);
        failed += failures > 0;
    }
    std::printf("%d passed, %d failed\n", int(tests().size()) - failed, failed);
    return failed || tests().empty();
}

// Small tools that every part of the race uses.
#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

using Action = std::function<void()>;

[[noreturn]] inline void fail(const std::string& why) { throw std::runtime_error(why); }

// Every API in the race returns 0 for success.
inline void check(int status, const char* call) {
    if (status != 0) fail(std::string(call) + " returned " + std::to_string(status));
}
#define CHECK(call) check(static_cast<int>(call), #call)

struct Defer {
    Action action;
    ~Defer() { action(); }
};

template <class Value>
Value lookup(const std::map<std::string, Value>& table, const std::string& word) {
    const auto entry = table.find(word);
    if (entry == table.end()) fail("unknown word '" + word + "'");
    return entry->second;
}

inline double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

inline double host_us(const Action& run) {
    using Clock = std::chrono::steady_clock;
    const auto start = Clock::now();
    run();
    return std::chrono::duration<double, std::micro>(Clock::now() - start).count();
}

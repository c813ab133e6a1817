// A line of a file of cases. docs/performance.md describes the columns.
#pragma once

#include <string>
#include <vector>

enum class Family { fft, rand, rot };

struct Case {
    std::string name, class_name, op, type;
    std::vector<size_t> shape;  // Fastest dimension first.
    size_t batch = 0;

    Family family() const;
    bool has_callbacks() const { return op.ends_with("+callbacks"); }
    // The overall mean that the case counts towards.
    std::string group() const;
};

// The cases whose name, class or group contains `match`.
std::vector<Case> read_cases(const std::string& path, const std::string& match);

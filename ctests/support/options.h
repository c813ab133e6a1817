// The command line, apart from gtest's own flags.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

struct Options {
    uint64_t seed = 1;
    std::optional<size_t> random_cases;
    std::optional<std::string> only_case;
    bool heavy = false;
    bool trace = false;
    bool unguarded = false;
    bool only_on_gpu = false;
    bool child = false;
};

const Options& options();

// Throws std::invalid_argument for a flag or value that it does not know.
void parse_options(int argc, char** argv);

// From a command line to the functions and inputs that it asks for.
#pragma once

#include <string>
#include <vector>

#include "math/inputs.h"

struct Request {
    // Of each random kind.
    uint64_t samples = 1 << 18;
    uint64_t seed = 1;
    bool sweep = false;
    std::string match = "*";
};

// Prints the usage and exits on a flag that it does not know.
Request parse_request(int argc, char** argv);

// Indices into `functions`.
std::vector<size_t> chosen_functions(const Request& request);

// The listed inputs point into `edges`.
std::vector<Inputs> inputs_for(const Function& function, const Request& request,
                               const std::vector<Arguments>& edges);

// Special values, the limits of ranges, and arguments whose results are exact or nearly halfway.
std::vector<Arguments> edges_of(const Function& function);

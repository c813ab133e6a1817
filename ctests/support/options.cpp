#include "support/options.h"

#include <stdexcept>

#include "support/text.h"

static Options parsed;

const Options& options() { return parsed; }

void parse_options(int argc, char** argv) {
    for (int i = 1; i < argc; ++i) {
        const auto [name, value] = split_assignment(lower_case(argv[i]));
        if (name == "--seed") {
            parsed.seed = parse_number<uint64_t>(value);
        } else if (name == "--random-cases") {
            parsed.random_cases = parse_number<size_t>(value);
        } else if (name == "--case") {
            parsed.only_case = value;
        } else if (name == "--heavy") {
            parsed.heavy = true;
        } else if (name == "--trace") {
            parsed.trace = true;
        } else if (name == "--unguarded") {
            parsed.unguarded = true;
        } else if (name == "--only-on-gpu") {
            parsed.only_on_gpu = true;
        } else if (name == "--child") {
            parsed.child = true;
        } else if (name != "--help") {
            throw std::invalid_argument(text("unknown flag ", argv[i]));
        }
    }
}

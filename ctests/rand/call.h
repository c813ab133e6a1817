// One call on a generator, as a value that prints and parses as the tables spell it:
// `normal(2,5):1000` draws 1000 values, and `set_offset(7)` sets something.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>
#include <vector>

struct Call {
    std::string name;
    std::vector<std::string> arguments = {};
    size_t count = 0;
    // How many elements past a 256-byte boundary the output starts.
    size_t misalignment = 0;
    bool null_output = false;

    bool operator==(const Call&) const = default;
    double real(size_t argument) const;
    // Decimal, hexadecimal or the name of an ordering.
    unsigned long long integer(size_t argument) const;
};

// Calls with commas between them.
std::vector<Call> parse_calls(const std::string& script);
Call parse_call(const std::string& word);
std::ostream& operator<<(std::ostream& out, const Call& call);

// Separators within parentheses do not count.
std::vector<std::string> split(const std::string& line, char separator);

#include "race/cases.h"

#include <fstream>
#include <optional>
#include <sstream>

#include "harness/support.h"

namespace {

bool read_count(std::istream& text, size_t& count) {
    long long value = 0;
    text >> value;
    count = value;
    return text && value > 0;
}

std::optional<Case> parse(const std::string& line) {
    Case c;
    std::istringstream fields(line);
    fields >> c.name >> c.class_name >> c.op >> c.type;
    do {
        if (!read_count(fields, c.shape.emplace_back())) return {};
    } while (fields.peek() == 'x' && fields.get());
    if (std::string rest; !read_count(fields, c.batch) || fields >> rest) return {};
    return c;
}

}  // namespace

Family Case::family() const {
    const std::string stem = op.substr(0, op.find_first_of("-+"));
    if (stem == "c2c" || stem == "r2c" || stem == "c2r") return Family::fft;
    return stem == "rot" ? Family::rot : Family::rand;
}

std::string Case::group() const {
    if (family() == Family::rand) return "rand";
    if (family() == Family::rot) return "rot";
    if (has_callbacks()) return "fft-callbacks";
    const bool packed = op != "c2c-columns" && op != "r2c-inplace" && op != "c2r-inplace";
    return packed ? "fft" : "fft-layouts";
}

std::vector<Case> read_cases(const std::string& path, const std::string& match) {
    std::ifstream file(path);
    if (!file) fail("cannot read " + path);
    const auto matches = [&](const std::string& text) {
        return lower_case(text).find(lower_case(match)) != std::string::npos;
    };
    std::vector<Case> cases;
    for (std::string line; std::getline(file, line);) {
        if (line.empty() || line[0] == '#') continue;
        const auto c = parse(line);
        if (!c) fail(path + " has a bad case: " + line);
        if (matches(c->name) || matches(c->class_name) || matches(c->group())) cases.push_back(*c);
    }
    if (cases.empty()) fail("no case in " + path + " matches '" + match + "'");
    return cases;
}

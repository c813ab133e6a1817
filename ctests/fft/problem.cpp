#include "fft/problem.h"

#include <functional>
#include <numeric>

#include "support/text.h"

namespace {

// In the order of the enums' values.
constexpr std::array transform_names = {"forward", "inverse", "r2c", "c2r"};
constexpr std::array precision_names = {"single", "double", "half"};

// The one list of named fields, for printing and for parsing.
void visit_fields(auto& problem, const auto& visit) {
    visit("lengths", problem.lengths);
    visit("batch", problem.batch);
    visit("in-place", problem.in_place);
    for (auto [side, layout] : {std::pair{"in", &problem.input}, {"out", &problem.output}}) {
        visit(text(side, "-planar"), layout->planar);
        visit(text(side, "-strides"), layout->strides);
        visit(text(side, "-distance"), layout->distance);
        visit(text(side, "-offset"), layout->offsets[0]);
        visit(text(side, "-imaginary-offset"), layout->offsets[1]);
    }
    visit("scale", problem.scale);
    visit("given-work", problem.given_work);
    visit("own-stream", problem.own_stream);
    visit("non-hermitian", problem.non_hermitian);
    visit("signals", problem.signals);
}

std::string spelled(const std::string& name, bool set) { return set ? " " + name : ""; }

std::string spelled(const std::string& name, size_t value) {
    return value == (name == "batch" ? 1 : 0) ? "" : text(' ', name, '=', value);
}

std::string spelled(const std::string& name, double factor) {
    char shortest[32] = {};
    std::to_chars(shortest, std::end(shortest), factor);
    return factor == 1 ? "" : text(' ', name, '=', shortest);
}

std::string spelled(const std::string& name, const Sizes& sizes) {
    std::string word;
    for (size_t size : sizes) word += text(word.empty() ? " " + name + "=" : ",", size);
    return word;
}

void read(const std::string&, bool& set) { set = true; }

template <typename Number>
void read(const std::string& value, Number& number) {
    number = parse_number<Number>(value);
}

void read(const std::string& value, Sizes& sizes) {
    std::istringstream items(value);
    for (std::string item; std::getline(items, item, ',');) read(item, sizes.emplace_back());
}

template <typename Enum>
bool read_name(const std::string& word, const auto& names, Enum& value) {
    const auto found = std::ranges::find(names, word);
    if (found != names.end()) value = static_cast<Enum>(found - names.begin());
    return found != names.end();
}

}  // namespace

size_t Problem::points() const { return product(lengths); }

size_t product(const Sizes& sizes) {
    return std::reduce(sizes.begin(), sizes.end(), size_t{1}, std::multiplies{});
}

size_t bytes_of(rocfft_precision precision) {
    return precision == fp16 ? 2 : precision == fp32 ? 4 : 8;
}

std::ostream& operator<<(std::ostream& out, const Problem& problem) {
    out << transform_names[problem.transform] << ' ' << precision_names[problem.precision];
    visit_fields(problem,
                 [&](const std::string& name, const auto& field) { out << spelled(name, field); });
    return out;
}

Problem parse_problem(const std::string& line) {
    Problem problem;
    std::istringstream words(line);
    for (std::string word; words >> word;) {
        bool known = read_name(word, transform_names, problem.transform) ||
                     read_name(word, precision_names, problem.precision);
        const auto assignment = split_assignment(word);
        visit_fields(problem, [&](const std::string& name, auto& field) {
            if (name != assignment.first) return;
            read(assignment.second, field);
            known = true;
        });
        if (!known) throw std::invalid_argument(text('"', word, "\" is no part of a case"));
    }
    return problem;
}

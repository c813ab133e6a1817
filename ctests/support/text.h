// Values to text and back.
#pragma once

#include <algorithm>
#include <cctype>
#include <charconv>
#include <sstream>
#include <stdexcept>
#include <string>
#include <utility>

template <typename... Parts>
std::string text(const Parts&... parts) {
    std::ostringstream out;
    (out << ... << parts);
    return out.str();
}

inline std::string lower_case(std::string word) {
    std::ranges::transform(word, word.begin(), [](unsigned char c) { return std::tolower(c); });
    return word;
}

// "name=value" as its two halves. The value of a bare name is empty.
inline std::pair<std::string, std::string> split_assignment(const std::string& word) {
    const size_t sign = word.find('=');
    return {word.substr(0, sign), sign == std::string::npos ? "" : word.substr(sign + 1)};
}

template <typename Number>
Number parse_number(const std::string& word) {
    Number number{};
    const char* end = word.data() + word.size();
    if (std::from_chars(word.data(), end, number) != std::from_chars_result{end, std::errc{}})
        throw std::invalid_argument(text('"', word, "\" is not a number"));
    return number;
}

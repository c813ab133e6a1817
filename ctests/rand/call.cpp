#include "rand/call.h"

#include <map>

#include "support/text.h"

double Call::real(size_t argument) const { return parse_number<double>(arguments.at(argument)); }

unsigned long long Call::integer(size_t argument) const {
    static const std::map<std::string, int> orderings = {{"best", 100},    {"default", 101},
                                                         {"seeded", 102},  {"legacy", 103},
                                                         {"dynamic", 104}, {"quasi", 201}};
    const std::string& word = arguments.at(argument);
    return orderings.contains(word) ? orderings.at(word) : std::stoull(word, nullptr, 0);
}

std::vector<std::string> split(const std::string& line, char separator) {
    std::vector<std::string> pieces(1);
    int depth = 0;
    for (const char letter : line) {
        depth += (letter == '(') - (letter == ')');
        if (letter == separator && depth == 0)
            pieces.emplace_back();
        else
            pieces.back() += letter;
    }
    return pieces;
}

Call parse_call(const std::string& word) {
    const size_t open = word.find('('), close = word.find(')'), colon = word.find(':');
    Call call{word.substr(0, std::min(open, colon))};
    if (open != word.npos) call.arguments = split(word.substr(open + 1, close - open - 1), ',');
    if (colon != word.npos) call.count = parse_number<size_t>(word.substr(colon + 1));
    return call;
}

std::vector<Call> parse_calls(const std::string& script) {
    std::vector<Call> calls;
    for (const std::string& word : split(script, ',')) calls.push_back(parse_call(word));
    return calls;
}

std::ostream& operator<<(std::ostream& out, const Call& call) {
    out << call.name;
    for (size_t i = 0; i < call.arguments.size(); ++i) out << (i ? ',' : '(') << call.arguments[i];
    if (!call.arguments.empty()) out << ')';
    if (call.count) out << ':' << call.count;
    return out;
}

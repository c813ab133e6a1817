#include "rand/tables.h"

#include <cmath>

#include "support/text.h"

// The tables are inside the binary, so that it needs no file where it runs.
asm(R"(
    .pushsection .rodata
    streams_tsv: .incbin "ctests/rand/streams.tsv"
    .byte 0
    statuses_tsv: .incbin "ctests/rand/statuses.tsv"
    .byte 0
    .popsection
)");
extern "C" const char streams_tsv[], statuses_tsv[];

namespace {

std::vector<Call> calls_of(const Row& row) {
    std::vector<Call> calls;
    for (const std::string column : {"ordering", "seed", "offset", "dimensions"}) {
        if (!row.cells.contains(column) || row.cells.at(column) == "-") continue;
        const std::vector<std::string> words = split(row.cells.at(column), ',');
        calls.push_back({text("set_", column, words.size() == 4 ? "_uint4" : ""), words});
    }
    if (row.cells.at("calls") == "-") return calls;

    const std::vector<std::string> shifts = split(row.cells.at("misalign"), ',');
    size_t index = 0;
    for (Call call : parse_calls(row.cells.at("calls"))) {
        const std::string& shift = shifts.at(row.cells.at("misalign") == "0" ? 0 : index++);
        call.null_output = shift == "null";
        if (!call.null_output) call.misalignment = parse_number<size_t>(shift);
        calls.push_back(call);
    }
    return calls;
}

std::vector<Row> parse_table(const char* table) {
    std::istringstream lines(table);
    std::string line;
    std::getline(lines, line);
    const std::vector<std::string> columns = split(line, '\t');
    std::vector<Row> rows;
    while (std::getline(lines, line)) {
        Row row{rows.size() + 2};
        const std::vector<std::string> cells = split(line, '\t');
        for (size_t i = 0; i < columns.size(); ++i) row.cells[columns[i]] = cells.at(i);
        row.calls = calls_of(row);
        rows.push_back(row);
    }
    return rows;
}

bool extends(const Row& row, const Row& before) {
    return row.generator() == before.generator() && row.calls.size() > before.calls.size() &&
           std::equal(before.calls.begin(), before.calls.end(), row.calls.begin());
}

// Normal values differ between devices, as their logarithms, sines and cosines do.
bool close_enough(const Call& call, Element element, double actual, double expected) {
    if (call.name.starts_with("log_")) {
        actual = std::log(actual);
        expected = std::log(expected);
    }
    const double deviations = element.bytes == 2 ? 0.04 : element.bytes == 4 ? 1e-4 : 1e-11;
    const double rounding = element.bytes == 2 ? 0x1p-9 : element.bytes == 4 ? 0x1p-21 : 0x1p-50;
    return std::abs(actual - expected) <=
           deviations * std::abs(call.real(1)) + rounding * (1 + std::abs(expected));
}

}  // namespace

std::ostream& operator<<(std::ostream& out, const Row& row) {
    out << "line " << row.line << ": " << row.generator();
    for (const Call& call : row.calls) out << ' ' << call;
    return out;
}

const std::vector<Row>& stream_rows() {
    static const std::vector<Row> rows = parse_table(streams_tsv);
    return rows;
}

const std::vector<Row>& status_rows() {
    static const std::vector<Row> rows = parse_table(statuses_tsv);
    return rows;
}

std::vector<Chain> chains_of(const std::vector<Row>& rows) {
    std::vector<Chain> chains;
    for (const Row& row : rows) {
        if (chains.empty() || !extends(row, chains.back().back())) chains.emplace_back();
        chains.back().push_back(row);
    }
    return chains;
}

Outcome replay(const Generator& generator, const Row& row, size_t first) {
    Outcome outcome{generator.creation_status()};
    for (size_t index = first; index < row.calls.size(); ++index) {
        throw_unless_rand_success(outcome.status, text("the call before ", row.calls[index]));
        outcome = generator.attempt(row.calls[index]);
    }
    return outcome;
}

void require_answer(const Row& row, const Sample& sample) {
    const Element element = sample.element;
    const bool exact = row.cells.at("crc32") != "-";
    for (const std::string& known : split(row.cells.at("samples"), ',')) {
        const auto [index, digits] = split_assignment(known);
        const uint64_t actual = sample.bits(parse_number<size_t>(index));
        const uint64_t expected = std::stoull(digits, nullptr, 16);
        if (actual == expected) continue;
        if (exact || !close_enough(row.calls.back(), element, element.value_of(actual),
                                   element.value_of(expected)))
            throw std::runtime_error(
                text("element ", index, " is ", std::hex, actual, ", not ", digits));
    }
    if (exact && checksum(sample.bytes) != std::stoul(row.cells.at("crc32"), nullptr, 16))
        throw std::runtime_error(text("the CRC is not ", row.cells.at("crc32"), " for ", sample));
}

// streams.tsv and statuses.tsv: what rocRAND 6.4.3 itself answered. See
// docs/maintainers/testing.md.
#pragma once

#include <map>

#include "rand/generator.h"

struct Row {
    size_t line = 0;
    std::map<std::string, std::string> cells = {};
    // The setters of its columns, and then its calls. The answer is about the last.
    std::vector<Call> calls = {};

    const std::string& generator() const { return cells.at("generator"); }
};

std::ostream& operator<<(std::ostream& out, const Row& row);

const std::vector<Row>& stream_rows();
const std::vector<Row>& status_rows();

// Rows of which each only adds calls to the one before, so that one generator serves them all.
using Chain = std::vector<Row>;
std::vector<Chain> chains_of(const std::vector<Row>& rows);

// Makes the row's calls from number `first` on. Throws if any but the last fails.
Outcome replay(const Generator& generator, const Row& row, size_t first = 0);

// Throws unless the sample is that of a row of streams.tsv.
void require_answer(const Row& row, const Sample& sample);

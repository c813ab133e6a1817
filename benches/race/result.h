// What is measured for a case, and the TSV that report.py reads. NaN means "not measured".
#pragma once

#include <cmath>
#include <string>

#include "race/cases.h"

struct Figures {
    double us = NAN;
    double first_ms = NAN;  // Creating the plan, generator or handle, plus its first call.
    double replan_us = NAN;
    double work_bytes = NAN;
};

struct Result {
    std::string peer_name = "-";
    std::string status = "ok";  // Or "wrong", "failed: WHY" or "skipped: WHY".
    double floor_us = NAN;
    Figures peer, ours;
    double dynamic_us = NAN;  // cuRAND in its dynamic ordering.
    double other_us = NAN;    // A second peer: MKL on the CPU.
    double error = NAN;

    static Result skipped(const std::string& why) { return with_status("skipped: " + why); }
    static Result failed(const std::string& why) { return with_status("failed: " + why); }
    bool is_fault() const { return status == "wrong" || status.rfind("failed", 0) == 0; }

    void judge(double measured_error, double tolerance) {
        error = measured_error;
        status = error <= tolerance ? "ok" : "wrong";
    }

  private:
    static Result with_status(const std::string& status) {
        Result result;
        result.status = status;
        return result;
    }
};

void print_heading(const std::string& machine);
void print_row(const Case& c, const Result& result);

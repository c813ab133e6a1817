// What is measured for a case, and the TSV that report.py reads. NaN means "not measured".
#pragma once

#include <cmath>
#include <string>

// The report gives a mean for each class, and for each group of classes.
struct Label {
    std::string name, class_name, group;
};

struct Figures {
    double us = NAN;
    double first_ms = NAN;  // Creating the plan, generator or handle, plus its first call.
    double replan_us = NAN;
    double work_bytes = NAN;
};

struct Result {
    std::string peer_name = "-";
    Figures ours = {}, peer = {};
    double dynamic_us = NAN;  // cuRAND in its dynamic ordering.
    double other_us = NAN;    // A second peer: MKL on the CPU.
    // Ours without the case's callbacks, scaled up by the share of the bytes that their tables add.
    double plain_us = NAN;
    double floor_us = NAN;
    double batch = NAN;
    double elements = NAN;    // Of one call, where speed is stated by the element.
    double data_bytes = NAN;  // Where work memory is stated as a share of the data.
    double error = NAN;
    std::string status = "ok";  // Or "wrong", "failed: WHY" or "skipped: WHY".
    // What went wrong with the second peer. That is reported, but is no fault of ours.
    std::string other_fault = "";

    static Result skipped(const std::string& why) { return {.status = "skipped: " + why}; }
    static Result failed(const std::string& why) { return {.status = "failed: " + why}; }

    void judge(bool agrees) { status = agrees ? "ok" : "wrong"; }
    void judge(double measured_error, double tolerance) {
        error = measured_error;
        judge(error <= tolerance);
    }
};

// The table goes to the standard output, and a line of progress for each row to the standard error.
void print_heading(const std::string& machine);
void print_row(const Label& label, const Result& result);
bool some_row_is_a_fault();

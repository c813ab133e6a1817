#include "harness/table.h"

#include <cstdio>
#include <utility>
#include <vector>

namespace {

bool has_fault = false;

std::vector<std::pair<const char*, double>> figures(const Result& result) {
    const Figures &ours = result.ours, &peer = result.peer;
    return {
        {"ours_us", ours.us},
        {"peer_us", peer.us},
        {"dynamic_us", result.dynamic_us},
        {"other_us", result.other_us},
        {"plain_us", result.plain_us},
        {"floor_us", result.floor_us},
        {"ours_first_ms", ours.first_ms},
        {"peer_first_ms", peer.first_ms},
        {"ours_replan_us", ours.replan_us},
        {"peer_replan_us", peer.replan_us},
        {"ours_work_bytes", ours.work_bytes},
        {"peer_work_bytes", peer.work_bytes},
        {"batch", result.batch},
        {"elements", result.elements},
        {"data_bytes", result.data_bytes},
        {"error", result.error},
    };
}

}  // namespace

void print_heading(const std::string& machine) {
    std::printf("# %s\ncase\tclass\tgroup\tpeer\t", machine.c_str());
    for (const auto& figure : figures({})) std::printf("%s\t", figure.first);
    std::puts("other_fault\tstatus");
}

void print_row(const Label& label, const Result& result) {
    for (const std::string& text : {label.name, label.class_name, label.group, result.peer_name}) {
        std::printf("%s\t", text.c_str());
    }
    for (const auto& figure : figures(result)) std::printf("%.10g\t", figure.second);
    std::printf("%s\t%s\n", result.other_fault.c_str(), result.status.c_str());
    // A run that is cut short keeps the rows it has.
    std::fflush(stdout);
    has_fault |= result.status == "wrong" || result.status.starts_with("failed");

    std::fprintf(stderr, "%-36s ", label.name.c_str());
    if (result.status != "ok") {
        std::fprintf(stderr, "%s\n", result.status.c_str());
    } else if (std::isnan(result.peer.us)) {
        std::fprintf(stderr, "%10.2f us\n", result.ours.us);
    } else {
        std::fprintf(stderr, "%10.2f us %7.2fx %s\n", result.ours.us,
                     result.peer.us / result.ours.us, result.peer_name.c_str());
    }
}

bool some_row_is_a_fault() { return has_fault; }

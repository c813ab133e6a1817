#include "race/result.h"

#include <cstdio>

void print_heading(const std::string& machine) {
    std::printf("# %s\n", machine.c_str());
    std::puts(
        "case\tclass\tgroup\tbatch\tpeer\tfloor_us\tpeer_us\tours_us\tdynamic_us\tother_us\t"
        "peer_first_ms\tours_first_ms\tpeer_replan_us\tours_replan_us\t"
        "peer_work_bytes\tours_work_bytes\terror\tstatus");
}

void print_row(const Case& c, const Result& result) {
    const Figures &peer = result.peer, &ours = result.ours;
    std::printf("%s\t%s\t%s\t%zu\t%s\t", c.name.c_str(), c.class_name.c_str(), c.group().c_str(),
                c.batch, result.peer_name.c_str());
    for (const double time : {result.floor_us, peer.us, ours.us, result.dynamic_us, result.other_us,
                              peer.first_ms, ours.first_ms, peer.replan_us, ours.replan_us}) {
        std::printf("%.3f\t", time);
    }
    std::printf("%.0f\t%.0f\t%.1e\t%s\n", peer.work_bytes, ours.work_bytes, result.error,
                result.status.c_str());
    // A run that is cut short keeps the rows it has.
    std::fflush(stdout);
}

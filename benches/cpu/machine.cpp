// The race on the CPU: its cases, memory and clock.
#include <cstdlib>
#include <cstring>
#include <random>
#include <thread>

#include "cpu/cpu.h"

namespace {

// Batches are cut to move this much. FFTW takes minutes to plan a transform that moves more.
constexpr size_t case_bytes = 32 << 20;
constexpr size_t page_bytes = 4096;
// A peer may use every thread it is given, even where waking them costs more than they save.
constexpr size_t small_bytes = 1 << 20;

std::string setting(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

std::vector<Planner> planners(Planner (*on_threads)(int), const FftProblem& problem) {
    std::vector<Planner> all{on_threads(thread_count())};
    if (thread_count() > 1 && problem.moved_bytes() <= small_bytes) all.push_back(on_threads(1));
    return all;
}

// Calls `use` with a zero of the floating-point type of that many bytes.
template <class Use>
void with_float(size_t width, Use use) {
    width == sizeof(float) ? use(float{}) : use(double{});
}

void copy_in_parallel(char* to, const char* from, size_t bytes) {
    const size_t parts = thread_count();
    const auto copy_part = [=](size_t part) {
        const size_t begin = bytes * part / parts, end = bytes * (part + 1) / parts;
        copy(to + begin, from + begin, end - begin);
    };
    std::vector<std::thread> threads;
    for (size_t part = 1; part < parts; ++part) threads.emplace_back(copy_part, part);
    copy_part(0);
    for (auto& thread : threads) thread.join();
}

}  // namespace

std::string open_machine() {
    setenv("ANYROC_DEVICE", "cpu", 1);
    setenv("ANYROC_THREADS", std::to_string(thread_count()).c_str(), 1);
    const std::string machine = describe_host() + ", " + open_fftw(setting("PEERS"));
    return setting("MKL").empty() ? machine : machine + ", " + open_mkl(setting("MKL"));
}

Case fitted(Case c) {
    if (c.family() != Family::fft) return c;
    const size_t transform_bytes = FftProblem(c).moved_bytes() / c.batch;
    c.batch = std::clamp<size_t>(case_bytes / transform_bytes, 1, c.batch);
    return c;
}

Result race(const Case& c) {
    if (c.family() != Family::fft) return Result::skipped("raced only on an NVIDIA GPU");
    const FftProblem problem(c);
    if (problem.width < sizeof(float)) return Result::skipped("FFTW has no half precision");
    if (problem.moved_bytes() > case_bytes) return Result::skipped("too large for the CPU race");

    FftPeer peer{"FFTW", planners(fftw_planner, problem), quick_fftw_planner()};
    if (!setting("MKL").empty()) peer.other_planners = planners(mkl_planner, problem);
    if (thread_count() > 1) peer.rest = mkl_spin;
    const Result result = race_fft(problem, peer);
    save_fftw_wisdom(problem.width);
    return result;
}

void* work_stream() { return nullptr; }

void finish() {}

Buffer allocate(size_t bytes) {
    void* data = nullptr;
    CHECK(posix_memalign(&data, page_bytes, bytes));
    return {data, std::free};
}

void copy(void* to, const void* from, size_t bytes) { std::memcpy(to, from, bytes); }

void poison(void* data, size_t bytes) { std::memset(data, 0xFF, bytes); }

void randomize(void* data, size_t bytes, size_t width, double scale) {
    std::mt19937 bits;
    with_float(width, [&](auto zero) {
        std::generate_n(static_cast<decltype(zero)*>(data), bytes / width,
                        [&] { return (bits() * 0x1p-32 - 0.5) * scale; });
    });
}

double relative_l2(const void* got, const void* want, size_t bytes, size_t width, Rows rows) {
    double difference = 0, norm = 0;
    with_float(width, [&](auto zero) {
        using Pointer = const decltype(zero)*;
        for (size_t row = 0; row < bytes / width; row += rows.pitch) {
            for (size_t i = row; i < row + rows.used; ++i) {
                const double a = static_cast<Pointer>(got)[i], b = static_cast<Pointer>(want)[i];
                difference += (a - b) * (a - b);
                norm += b * b;
            }
        }
    });
    return std::sqrt(difference / norm);
}

// Enough calls to dwarf the cost of reading the clock.
int calls_per_sample(size_t bytes) { return std::clamp<size_t>((1 << 20) / bytes, 1, 100); }

Clock machine_clock() { return host_clock(); }

double copy_floor_us(size_t bytes) {
    const size_t each = bytes / 2;
    const Buffer source = allocate(each), target = allocate(each);
    char *from = static_cast<char*>(source.get()), *to = static_cast<char*>(target.get());
    poison(from, each);
    return std::min(median_us(bytes, [&] { copy(to, from, each); }),
                    median_us(bytes, [&] { copy_in_parallel(to, from, each); }));
}

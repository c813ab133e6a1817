#include "stress/arguments.h"

#include <sys/mman.h>

#include <algorithm>
#include <cerrno>
#include <limits>
#include <system_error>

#include "support/device.h"

namespace {

constexpr size_t reserved_bytes = size_t{1} << 46;
constexpr size_t buffer_count = 16;
constexpr size_t buffer_bytes = size_t{4} << 20;
constexpr size_t buffer_spacing = size_t{37} << 30;
char* reserved;
bool on_gpu;

char* buffer_start(size_t index) { return reserved + reserved_bytes / 2 + index * buffer_spacing; }

// It ends with the last buffer, so that to read too many addresses is an overrun.
char** batch_list() {
    return reinterpret_cast<char**>(buffer_start(2 * buffer_count) + buffer_bytes) -
           Arguments::array_length;
}

bool has(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

}  // namespace

void reserve_buffers() {
    const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    reserved = static_cast<char*>(mmap(nullptr, reserved_bytes, PROT_NONE, flags, -1, 0));
    if (reserved == MAP_FAILED) throw std::system_error(errno, std::system_category(), "mmap");
    for (size_t i = 0; i <= 2 * buffer_count; ++i)
        mprotect(buffer_start(i), buffer_bytes, PROT_READ | PROT_WRITE);
    std::fill_n(batch_list(), Arguments::array_length,
                buffer_start(buffer_count) + buffer_bytes / 2);
}

void lend_buffers_to_gpu() {
    on_gpu = true;
    for (size_t i = 0; i <= 2 * buffer_count; ++i)
        HIP_OK(hipHostRegister(buffer_start(i), buffer_bytes, hipHostRegisterMapped));
}

bool is_beyond_a_buffer(const void* address) {
    return address >= reserved && address < reserved + reserved_bytes;
}

Arguments::Arguments(Random& random, Objects& objects, std::string_view function)
    : random_(random), objects_(objects), function_(function), odds_(random.pick({6, 16, 200})) {}

void Arguments::collect() const {
    for (const auto [type, place, before] : results_)
        if (*place && *place != before) objects_[type].push_back(*place);
}

// Each argument of a call has its own. What their elements point to lies in the second half.
void* Arguments::buffer() {
    const size_t index = depth_ ? buffer_count + random_.bits() % buffer_count : buffers_used_++;
    return buffer_start(index) + buffer_bytes / 2;
}

void* Arguments::batch() { return batch_list(); }

void* Arguments::handle(const std::type_info& type) {
    // The math libraries take the GPU's own streams too, and so cannot tell a bad one.
    const bool is_math =
        function_.starts_with("roc") || has(function_, "fft") || has(function_, "rand");
    if (on_gpu && is_math && type == typeid(hipStream_t))
        return random_.pick<hipStream_t>({nullptr, hipStreamPerThread});
    if (!is_odd()) {
        const std::vector<void*>& known = objects_[&type];
        if (known.empty()) return nullptr;
        // The latest is the likeliest to be alive.
        return random_.one_in(3) ? known[random_.between(0, known.size() - 1)] : known.back();
    }
    std::vector<void*> strangers = {nullptr, nullptr, reinterpret_cast<void*>(uintptr_t{0x10})};
    for (const auto& [kind, known] : objects_)
        if (!known.empty()) strangers.push_back(known.back());
    return strangers[random_.between(0, strangers.size() - 1)];
}

void* Arguments::untyped(std::string_view name) {
    if (name == "stream") return handle(typeid(hipStream_t));
    // Nothing can tell data from code.
    if (name == "callbacks" || name == "cb_functions" || is_odd()) return nullptr;
    if (has(function_, "rot_batched_ex") && (name == "x" || name == "y")) return batch();
    // Allocations are only freed: an overrun of one would pass for a fault of the library's.
    const bool frees = has(function_, "Free") || has(function_, "_free");
    return frees && !random_.one_in(4) ? handle(typeid(void*)) : buffer();
}

int Arguments::one_of(const std::vector<int>& values) {
    if (is_odd()) return static_cast<int>(integer(32) - random_.between(0, 1));
    return values[random_.between(0, values.size() - 1)];
}

uint64_t Arguments::integer(int bits) {
    if (!is_odd()) {
        const uint64_t any = random_.between(0, array_length - 1);
        return random_.pick<uint64_t>({0, 1, 1, 1, 2, 2, 3, 4, 8, 16, any, any});
    }
    const uint64_t sign = uint64_t{1} << (bits - 1);
    if (on_gpu) {
        // A rotation with steps of 0 takes any count, and too much managed memory can hang a GPU.
        if (bits < 64 || has(function_, "rot") || has(function_, "Managed"))
            return random_.pick<uint64_t>({0, ~uint64_t{0}, ~uint64_t{2}});
        return random_.pick<uint64_t>({0, ~uint64_t{0}, sign, sign - 1, sign + 1, sign / 2});
    }
    // One of these times a small number stays in the reserved range, and two fit in no memory.
    return random_.pick<uint64_t>(
        {0, ~uint64_t{0}, ~uint64_t{2}, sign, sign - 1, sign + 1, sign / 2, uint64_t{1} << 32});
}

double Arguments::real() {
    using Limits = std::numeric_limits<double>;
    if (!is_odd()) return random_.pick({0.5, 1.0, 3.0, 40.0});
    return random_.pick({0.0, -1.0, 1e9, 1e18, Limits::max(), Limits::denorm_min(),
                         Limits::infinity(), -Limits::infinity(), Limits::quiet_NaN()});
}

const char* Arguments::string() {
    return is_odd() ? nullptr : random_.pick({"", "k", "-DN=1", "0000:00:00.0", "\xff\"\n%s"});
}

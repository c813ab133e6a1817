// Calls every export with drawn arguments. Each must return one of its statuses, soon, without a
// panic. An episode is a run of calls in a process of its own. See docs/maintainers/robustness.md.
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstring>
#include <iostream>
#include <optional>
#include <span>
#include <system_error>

#include "stress/arguments.h"
#include "support/text.h"

namespace {

constexpr size_t calls_per_episode = 100;
constexpr rlim_t memory_cap = rlim_t{2} << 30;
constexpr unsigned wall_seconds = 300;
constexpr const char* call_mark = "-> ";
enum Ending { finished = 0, overran = 70, unknown_status, kernel_faulted };

struct Device {
    std::string_view name;
    rlim_t cpu_seconds;
    // Opening a GPU takes a second, so there an episode dwells on several functions in turn.
    size_t focuses = 1;
    bool is_gpu = false;
};
constexpr Device devices[] = {{"cpu", 5}, {"emulated", 20}, {"nvidia", 200, 16, true}};
const Device* device = devices;

// A view of a constant array, which unlike a vector costs the compiler nothing.
using Types = std::span<const std::type_info* const>;

struct Function {
    const char* name;
    const char* parameters;
    // Whether it succeeded.
    bool (*call)(const Function&, Arguments&);
    // For each parameter, the kind of handle that it is or points to, or null.
    Types takes, makes;

    void* address() const { return dlsym(RTLD_DEFAULT, name); }
};

// Ends a call's line before the call can end the process.
void end_trace() {
    std::fputs("\n", stderr);
    std::fflush(stderr);
}

template <typename T>
void trace(T value) {
    using Element = std::remove_cv_t<std::remove_pointer_t<T>>;
    if constexpr (std::is_floating_point_v<T>) {
        std::fprintf(stderr, " %g", value);
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
        std::fprintf(stderr, " %lld", static_cast<long long>(value));
    } else if constexpr (std::is_integral_v<Element> && !std::same_as<Element, char>) {
        std::fputs(" [", stderr);
        for (size_t i = 0; value && i < 3; ++i) trace(value[i]);
        std::fputs(" ]", stderr);
    } else if constexpr (std::is_pointer_v<T>) {
        std::fprintf(stderr, " %p", reinterpret_cast<const void*>(value));
    } else {
        std::fputs(" {}", stderr);
    }
}

// Names the parameters one by one, each by the last word of its declaration.
struct Parameters {
    Arguments& arguments;
    std::string_view rest;

    template <typename T>
    T draw_next() {
        const std::string_view declaration = rest.substr(0, rest.find_first_of(",)"));
        rest.remove_prefix(declaration.size() + 1);
        const T value = arguments.draw<T>(declaration.substr(declaration.find_last_of(" *") + 1));
        trace(value);
        return value;
    }
};

template <typename Status>
bool is_success(Status status) {
    if (!std::ranges::count(enumerators(status), int{status})) _exit(unknown_status);
    return status == 0;
}

template <typename T>
constexpr const std::type_info* kind_of = Handle<T>
                                              ? &typeid(std::conditional_t<Handle<T>, T, void>)
                                              : nullptr;

template <typename Result, typename... Drawn>
struct Call {
    bool succeeded = true;

    // A constructor, since only braces fix the order in which arguments are drawn.
    Call(void* address, Drawn... drawn) {
        end_trace();
        const auto function = reinterpret_cast<Result (*)(Drawn...)>(address);
        if constexpr (std::is_enum_v<Result>) {
            succeeded = is_success(function(drawn...));
        } else {
            function(drawn...);
        }
    }

    static bool make(const Function& function, Arguments& arguments) {
        [[maybe_unused]] Parameters parameters{arguments, function.parameters};
        return Call{function.address(), parameters.draw_next<Drawn>()...}.succeeded;
    }

    static constexpr const std::type_info* takes[] = {nullptr, kind_of<Drawn>...};
    static constexpr const std::type_info* makes[] = {nullptr,
                                                      kind_of<std::remove_pointer_t<Drawn>>...};
};

template <typename Result, typename... Drawn>
constexpr Function describe(Result (*)(Drawn...), const char* name, const char* parameters) {
    using Typed = Call<Result, Drawn...>;
    return {name, parameters, Typed::make, Typed::takes, Typed::makes};
}

// A variadic function's last parameter counts the sizes that follow it, so it cannot be drawn.
template <typename Result, typename... Drawn>
constexpr Function describe(Result (*)(Drawn..., ...), const char* name, const char* parameters) {
    Function function = describe(std::add_pointer_t<Result(Drawn...)>{}, name, parameters);
    function.call = [](const Function& function, Arguments& arguments) {
        Parameters parameters{arguments, function.parameters};
        std::tuple drawn{parameters.draw_next<Drawn>()...};
        std::get<sizeof...(Drawn) - 1>(drawn) %= 3;
        const std::tuple sizes{arguments.draw<size_t>(""), arguments.draw<size_t>("")};
        const auto variadic = reinterpret_cast<Result (*)(Drawn..., ...)>(function.address());
        end_trace();
        return is_success(std::apply(variadic, std::tuple_cat(drawn, sizes)));
    };
    return function;
}

// What no header declares gets only zeros.
bool call_with_zeros(const Function& function, Arguments&) {
    end_trace();
    const auto address = reinterpret_cast<void (*)(...)>(function.address());
    address(0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L);
    return false;
}

// In the headers' order, so that neighbours work on the same objects.
constexpr Function listed[] = {
#define ENUM(...)
#define FUNCTION(result, name, parameters) \
    describe(std::add_pointer_t<result parameters>{}, #name, #parameters),
#define UNDECLARED(name) {#name, "", call_with_zeros, {}, {}},
#include "api.inc"
};
constexpr std::span functions = listed;

struct Tally {
    std::atomic<size_t> calls, successes;
};
// One for each function, shared between the processes.
Tally* const tallies =
    static_cast<Tally*>(mmap(nullptr, functions.size() * sizeof(Tally), PROT_READ | PROT_WRITE,
                             MAP_SHARED | MAP_ANONYMOUS, -1, 0));

class Episode {
  public:
    Episode(uint64_t seed, size_t number)
        : random_(seed, number), focus_(number % functions.size()) {}

    void run() {
        for (size_t i = 0; i < calls_per_episode; ++i) {
            const size_t reach =
                i == 0 ? 0 : random_.pick<size_t>({0, 4, 4, 16, 16, 48, functions.size()});
            call((focus_ + functions.size() - reach + random_.between(0, 2 * reach)) %
                 functions.size());
        }
    }

  private:
    void call(size_t index, int depth = 0) {
        const Function& function = functions[index];
        // Each takes a GPU a second.
        if (device->is_gpu && is_reset(function) && !random_.one_in(16)) return;
        for (const std::type_info* type : function.takes)
            if (type && depth < 2 && (objects_[type].empty() || random_.one_in(8)))
                make(type, depth);
        Arguments arguments(random_, objects_, function.name);
        ++tallies[index].calls;
        std::fprintf(stderr, "%s%s", call_mark, function.name);
        const bool succeeded = function.call(function, arguments);
        if (device->is_gpu) settle(function);
        if (!succeeded) return;
        ++tallies[index].successes;
        arguments.collect();
    }

    static bool is_reset(const Function& function) {
        return std::strcmp(function.name, "hipDeviceReset") == 0;
    }

    // No kernel may still be writing where the next call's arguments are drawn.
    static void settle(const Function& last) {
        const hipError_t status = hipDeviceSynchronize();
        if (status == hipErrorIllegalAddress || status == hipErrorLaunchFailure)
            _exit(kernel_faulted);
        if (is_reset(last)) lend_buffers_to_gpu();
    }

    void make(const std::type_info* type, int depth) {
        std::vector<size_t> makers;
        for (size_t index = 0; index < functions.size(); ++index)
            if (std::ranges::count(functions[index].makes, type)) makers.push_back(index);
        if (!makers.empty()) call(makers[random_.between(0, makers.size() - 1)], depth + 1);
    }

    Random random_;
    // Most calls are of this function or its neighbours.
    size_t focus_;
    Objects objects_;
};

void confine() {
    const rlimit memory = {memory_cap, memory_cap}, none = {},
                 time = {device->cpu_seconds, device->cpu_seconds + 1};
    // A GPU's driver maps more than that.
    if (!device->is_gpu) setrlimit(RLIMIT_DATA, &memory);
    setrlimit(RLIMIT_CPU, &time);
    setrlimit(RLIMIT_CORE, &none);
    alarm(wall_seconds);
    struct sigaction on_fault = {};
    on_fault.sa_flags = SA_SIGINFO;
    on_fault.sa_sigaction = [](int, siginfo_t* fault, void*) {
        if (is_beyond_a_buffer(fault->si_addr)) _exit(overran);
        std::signal(SIGSEGV, SIG_DFL);
    };
    sigaction(SIGSEGV, &on_fault, nullptr);
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
    std::setvbuf(stderr, nullptr, _IOFBF, BUFSIZ);
}

[[noreturn]] void play(uint64_t seed, size_t episode) {
    confine();
    if (device->is_gpu) lend_buffers_to_gpu();
    for (size_t part = 0; part < device->focuses; ++part)
        Episode(seed, episode * device->focuses + part).run();
    std::exit(finished);
}

// An episode in a process of its own.
struct Running {
    size_t episode;
    // Its stderr.
    int log = memfd_create("episode", MFD_CLOEXEC);

    pid_t start(uint64_t seed) const {
        std::cout.flush();
        const pid_t child = fork();
        if (log < 0 || child < 0) throw std::system_error(errno, std::system_category());
        if (child > 0) return child;
        dup2(log, STDERR_FILENO);
        play(seed, episode);
    }

    std::string take_log() const {
        std::string written(lseek(log, 0, SEEK_END), '\0');
        written.resize(pread(log, written.data(), written.size(), 0));
        close(log);
        return written;
    }
};

// The last call that was begun, or the first that panicked.
std::string culprit(std::string log) {
    log.resize(std::min(log.find("panicked at"), log.size()));
    const size_t start = log.rfind(call_mark);
    return start == log.npos ? "" : log.substr(start, log.find('\n', start) - start);
}

// Why an episode failed, or null. To overrun a buffer is the caller's fault.
const char* fault_of(int status, const std::string& log) {
    if (log.find("panicked at") != log.npos) return "Panic";
    // With a step of 0, billions of rotations fit in any buffer, and take their time.
    const bool ran_long = WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU;
    if (ran_long && culprit(log).find("rot") != log.npos) return nullptr;
    // So do the jumps that start all of MT19937's engines, on the emulator.
    if (ran_long && device->name == "emulated" && culprit(log).find("enerate") != log.npos)
        return nullptr;
    if (WIFSIGNALED(status)) return strsignal(WTERMSIG(status));
    const int ending = WEXITSTATUS(status);
    if (ending == kernel_faulted) return "A kernel faulted";
    return ending == finished || ending == overran ? nullptr : "Unknown status";
}

int run_episodes(uint64_t seed, size_t episodes, size_t jobs) {
    size_t failures = 0, overruns = 0, calls = 0, succeeded = 0;
    std::map<pid_t, Running> running;
    for (size_t next = 0; next < episodes || !running.empty();) {
        for (; next < episodes && running.size() < jobs; ++next) {
            const Running another{next};
            running.emplace(another.start(seed), another);
        }
        int status = 0;
        const Running ended = running.extract(wait(&status)).mapped();
        const std::string log = ended.take_log();
        overruns += WIFEXITED(status) && WEXITSTATUS(status) == overran;
        if (const char* fault = fault_of(status, log)) {
            ++failures;
            std::cout << "--device=" << device->name << " --seed=" << seed
                      << " --episode=" << ended.episode << ": " << fault << ' ' << culprit(log)
                      << '\n';
        }
    }
    for (const Tally& tally : std::span(tallies, functions.size())) {
        calls += tally.calls;
        succeeded += tally.successes > 0;
    }
    std::cout << calls << " calls of " << functions.size() << " functions, of which " << succeeded
              << " succeeded at least once. Of " << episodes << " episodes, " << overruns
              << " ended by overrunning a buffer and " << failures << " failed.\n";
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}

void choose_device(const std::string& name) {
    device = std::ranges::find(devices, name, &Device::name);
    if (device == std::end(devices)) throw std::invalid_argument(text("unknown device ", name));
    setenv("ANYROC_DEVICE", name.c_str(), /*overwrite=*/1);
    if (name != "cpu") return;
    // hiprtc's compiles are all to fail, since one costs as much as a hundred episodes.
    setenv("CXX", "false", /*overwrite=*/1);
    setenv("ANYROC_CACHE_DIR", ":memory:", /*overwrite=*/1);
}

}  // namespace

int main(int argc, char** argv) try {
    uint64_t seed = 1;
    size_t rounds = 1, jobs = 1;
    std::string chosen = "cpu";
    std::optional<size_t> episode;
    for (int i = 1; i < argc; ++i) {
        const auto [name, value] = split_assignment(lower_case(argv[i]));
        if (name == "--seed") {
            seed = parse_number<uint64_t>(value);
        } else if (name == "--rounds") {
            rounds = parse_number<size_t>(value);
        } else if (name == "--episode") {
            episode = parse_number<size_t>(value);
        } else if (name == "--device") {
            chosen = value;
        } else if (name == "--jobs") {
            jobs = std::max<size_t>(1, parse_number<size_t>(value));
        } else {
            throw std::invalid_argument(text("unknown flag ", argv[i]));
        }
    }

    choose_device(chosen);
    reserve_buffers();
    if (episode) play(seed, *episode);
    return run_episodes(seed, (rounds * functions.size() + device->focuses - 1) / device->focuses,
                        jobs);
} catch (const std::exception& error) {
    std::cerr << "fuzz: " << error.what() << '\n';
    return EXIT_FAILURE;
}

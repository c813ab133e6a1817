// stress SCENARIO [COUNT] runs one scenario, which has the process to itself. See
// docs/maintainers/robustness.md.
#include <dlfcn.h>
#include <hipfft/hipfft.h>
#include <sys/resource.h>

#include <chrono>
#include <cstdio>
#include <ctime>
#include <functional>
#include <latch>
#include <map>
#include <thread>

#include "stress/jobs.h"
#include "stress/stand_in.h"
#include "support/text.h"

namespace {

constexpr size_t small_length = 8;

// One object of each library.
struct Objects {
    Plan plan = create_plan({small_length});
    Generator generator = create_generator();
    Blas blas = create_blas();

    void use(const Stream& stream = {}) const {
        const DeviceMemory memory = allocate_on_device(job_bytes);
        transform(plan, small_length, memory, stream);
        draw(generator, memory, stream);
        rotate(blas, memory, stream);
    }
};

bool is_refused(const std::function<void()>& request) try {
    request();
    return false;
} catch (const Refused&) {
    return true;
}

// An exception that leaves a thread ends the process, and is printed.
void threads(size_t rounds) {
    constexpr size_t count = 64, shared_length = 8191;
    const Plan shared = create_plan({shared_length});
    std::latch start(count);
    const auto work = [&](size_t length) {
        const Stream stream = create_stream();
        const DeviceMemory memory = allocate_on_device(job_bytes);
        start.arrive_and_wait();
        for (size_t round = 0; round < rounds; ++round) {
            Objects().use(stream);
            transform(create_plan({length}), length, memory, stream);
            transform(shared, shared_length, memory, stream);
        }
    };
    const size_t lengths = PerDevice<size_t>{.cpu = count, .emulated = 1, .gpu = 8}.here();
    std::vector<std::jthread> workers;
    for (size_t index = 0; index < count; ++index)
        workers.emplace_back(work, small_length + 37 * (index % lengths));
}

// The first half of the steps fills the caches. The second may add only `slack` bytes.
void require_flat(size_t steps, long slack, const std::function<void(size_t)>& step) {
    const bool on_gpu = device_kind() == DeviceKind::gpu;
    const auto device_bytes = [&] { return on_gpu ? -static_cast<long>(free_device_bytes()) : 0; };
    for (size_t index = 0; index < steps / 2; ++index) step(index);
    const long heap_before = heap_bytes(), device_before = device_bytes();
    for (size_t index = steps / 2; index < steps; ++index) step(index);
    const long heap = heap_bytes() - heap_before, device = device_bytes() - device_before;
    std::printf("The heap grew by %ld bytes, and a GPU's memory by %ld.\n", heap, device);
    require(heap <= slack && device <= slack, "memory is not flat");
}

// The slack is less than the smallest allocation would come to, if each cycle leaked one.
void cycles(size_t count) {
    require_flat(count, 4 * count, [&](size_t index) {
        const Stream stream = create_stream();
        const Objects objects;
        hipfftHandle plan = nullptr;
        OK(hipfftPlan1d(&plan, small_length, HIPFFT_C2C, 1));
        OK(hipfftDestroy(plan));
        if (index % 16 == 0) objects.use(stream);
    });
}

// All are different, and both halves have the same mix of sizes.
void shapes(size_t count) {
    require_flat(count, 1 << 20, [&](size_t index) {
        const size_t rank = index % (count / 2) * 2 + index / (count / 2);
        create_plan({2 + rank / 4, 1 + rank % 4});
    });
}

void exit_handlers(size_t) {
    // Both are registered before the first call, so they run after all that the library registers.
    static std::unique_ptr<Objects> left_to_a_destructor, left_to_a_handler;
    std::atexit([] { left_to_a_handler.reset(); });
    OK(rocfft_setup());
    for (auto* objects : {&left_to_a_destructor, &left_to_a_handler}) {
        *objects = std::make_unique<Objects>();
        (*objects)->use();
    }
    OK(rocfft_cleanup());
}

void reset(size_t rounds) {
    for (size_t round = 0; round < rounds; ++round) {
        auto earlier = std::make_unique<Objects>();
        earlier->use();
        OK(hipDeviceReset());
        // They may get the addresses that the earlier ones had, which must not be freed for them.
        const Objects later;
        later.use();
        earlier.reset();
        later.use();
    }
}

// The process exits while other threads plan without end, which on a GPU is to compile.
void exit_while_planning(size_t milliseconds) {
    OK(rocfft_setup());
    for (const size_t first : {1000, 2000})
        std::thread([first] {
            for (size_t length = first;; ++length) is_refused([&] { create_plan({length}); });
        }).detach();
    std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
}

// Plans that take turns get hot together, and the background has the kernels of all but the first
// few to compile.
void exit_while_compiling(size_t milliseconds) {
    constexpr size_t first_length = 48, count = 16, turns = 8;
    const DeviceMemory memory = allocate_on_device(job_bytes);
    const Stream stream = {};
    std::vector<Plan> plans;
    while (plans.size() < count) plans.push_back(create_plan({first_length + plans.size()}));
    for (size_t run = 0; run < turns * count; ++run) {
        transform(plans[run % count], first_length + run % count, memory, stream);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
}

// CPU time, which a busy machine does not stretch.
void require_prompt_refusal(const char* what, const std::function<void()>& request) {
    const std::clock_t start = std::clock();
    require(is_refused(request), text(what, " is accepted"));
    require(std::clock() - start < CLOCKS_PER_SEC, text(what, " is refused slowly"));
}

void memory_cap(size_t) {
    Objects().use();
    const rlimit cap = {rlim_t{2} << 30, rlim_t{2} << 30};
    OK(setrlimit(RLIMIT_DATA, &cap));
    require_prompt_refusal("a length of 2^40", [] { create_plan({size_t{1} << 40}); });
    require_prompt_refusal("a cube of 2^42", [] { create_plan({1 << 14, 1 << 14, 1 << 14}); });
    require_prompt_refusal("a prime length of 2^31 - 1", [] { create_plan({0x7fffffff}); });
    require_prompt_refusal("an allocation of 4 GiB", [] {
        void* memory = nullptr;
        OK(hipMalloc(&memory, size_t{4} << 30));
    });
    Objects().use();
}

#define STAND_IN(name) \
    reinterpret_cast<decltype(name)*>(dlsym(dlopen("libfacade.so", RTLD_NOW | RTLD_NOLOAD), #name))

// Call number `count` into AMD's runtime fails, and then the job is repeated. This prints the
// call's name, if the job made that many, and how many allocations and modules are left.
void failure(size_t count) {
    require(STAND_IN(stand_in_fail_call), "this scenario needs the stand-in");
    const DeviceMemory memory = allocate_on_device(job_bytes);
    const auto job = [&] {
        // This length needs tables and work memory.
        transform(create_plan({8191}), 8191, memory);
        draw(create_generator(), memory);
        rotate(create_blas(), memory);
    };
    STAND_IN(stand_in_fail_call)(count);
    const bool refused = is_refused(job);
    const char* failed = STAND_IN(stand_in_failed_call)();
    // A job may also recover, as by compiling again what did not load. Its answers are checked.
    require(failed || !refused, "a job is refused though nothing failed");
    STAND_IN(stand_in_fail_call)(0);
    job();
    std::printf("%s %ld\n", failed ? failed : "none", STAND_IN(stand_in_resources)());
}

// The plan's tables are uploaded, and its work memory is first asked for, during a capture.
void first_use_in_capture(size_t) {
    constexpr size_t length = 8191;
    const DeviceMemory memory = allocate_on_device(job_bytes);
    const Stream stream = create_stream();
    Plan plan;
    hipGraph_t graph = nullptr;
    OK(hipStreamBeginCapture(stream.get(), hipStreamCaptureModeGlobal));
    execute(plan = create_plan({length}), memory, stream);
    OK(hipStreamEndCapture(stream.get(), &graph));
    hipGraphExec_t executable = nullptr;
    OK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
    check_transform(length, memory, stream, [&] { OK(hipGraphLaunch(executable, stream.get())); });
    transform(plan, length, memory, stream);
}

// For a sanitizer to watch. Each distribution reaches the memory in its own way.
template <size_t count>
void generate(size_t engine) {
    const Generator generator = create_generator(static_cast<rocrand_rng_type>(engine));
    const DeviceMemory memory = allocate_on_device(count * sizeof(float));
    OK(rocrand_generate_normal(generator.get(), reinterpret_cast<float*>(memory.get()), count, 0,
                               1));
    // A change of distribution starts all of MT19937's engines, which a few values are to avoid.
    if (count > 1000)
        OK(rocrand_generate_poisson(generator.get(), reinterpret_cast<unsigned*>(memory.get()),
                                    count, 500));
    OK(hipDeviceSynchronize());
}

// For a sanitizer to catch.
void overrun(size_t) {
    const DeviceMemory memory = allocate_on_device(100 * sizeof(unsigned));
    // The emulator would refuse too short an allocation of its own.
    std::vector<unsigned> unknown(100);
    const char* device = getenv("ANYROC_DEVICE");
    const bool is_emulated = device && device == std::string("emulated");
    unsigned* const output =
        is_emulated ? unknown.data() : reinterpret_cast<unsigned*>(memory.get());
    OK(rocrand_generate(create_generator().get(), output, 200));
    OK(hipDeviceSynchronize());
}

// The cache is to hold a kernel. A write past the cap would end the process.
void file_size_cap(size_t bytes) {
    void* archive = nullptr;
    size_t archive_bytes = 0;
    OK(rocfft_cache_serialize(&archive, &archive_bytes));
    require(archive_bytes > 2 * bytes, "the cache is empty");
    const rlimit cap = {bytes, bytes};
    OK(setrlimit(RLIMIT_FSIZE, &cap));
    OK(rocfft_cache_deserialize(archive, archive_bytes));
}

void one_transform(size_t length) {
    transform(create_plan({length}), length, allocate_on_device(job_bytes));
}

}  // namespace

int main(int argc, char** argv) try {
    const std::map<std::string, void (*)(size_t)> scenarios = {
        {"threads", threads},
        {"cycles", cycles},
        {"shapes", shapes},
        {"exit-handlers", exit_handlers},
        {"reset", reset},
        {"exit-while-planning", exit_while_planning},
        {"exit-while-compiling", exit_while_compiling},
        {"memory-cap", memory_cap},
        {"failure", failure},
        {"first-use-in-capture", first_use_in_capture},
        {"draw-few", generate<101>},
        {"draw-many", generate<5'300'001>},
        {"overrun", overrun},
        {"file-size-cap", file_size_cap},
        {"transform", one_transform},
    };
    const std::string name = argc > 1 ? lower_case(argv[1]) : "";
    require(scenarios.contains(name), text("there is no scenario \"", name, '"'));
    scenarios.at(name)(argc > 2 ? parse_number<size_t>(argv[2]) : 1);
} catch (const std::exception& error) {
    std::fprintf(stderr, "stress: %s\n", error.what());
    return EXIT_FAILURE;
}

// starve JOB... makes each large host allocation of the library's fail in turn, in a new process
// each time. The job must give a status or the right answer, then work, and hold no more than
// usual.
#include <dlfcn.h>
#include <hip/hiprtc.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cstring>
#include <iostream>
#include <map>
#include <numeric>
#include <optional>
#include <span>

#include "stress/jobs.h"
#include "support/text.h"

namespace {

// Every job's input is large enough that whatever grows with it passes this.
size_t large_bytes = 256 << 10;
std::atomic<long> countdown;

// A GPU's driver and compiler allocate too, and how they take a failure is not our affair.
bool must_fail(size_t bytes, void* caller) {
    Dl_info object;
    return bytes >= large_bytes && dladdr(caller, &object) &&
           std::strstr(object.dli_fname, "libanyroc") && countdown-- == 1;
}

}  // namespace

#define FAILS(bytes) must_fail(bytes, __builtin_return_address(0))

// These are all that Rust's allocator calls.
extern "C" {
void* __libc_malloc(size_t);
void* __libc_calloc(size_t, size_t);
void* __libc_realloc(void*, size_t);
void* __libc_memalign(size_t, size_t);

void* malloc(size_t bytes) { return FAILS(bytes) ? nullptr : __libc_malloc(bytes); }

void* calloc(size_t count, size_t size) {
    return FAILS(count * size) ? nullptr : __libc_calloc(count, size);
}

void* realloc(void* old, size_t bytes) {
    return FAILS(bytes) ? nullptr : __libc_realloc(old, bytes);
}

int posix_memalign(void** block, size_t alignment, size_t bytes) {
    *block = FAILS(bytes) ? nullptr : __libc_memalign(alignment, bytes);
    return *block ? 0 : ENOMEM;
}
}

namespace {

// Each job returns a hash of its answer.
size_t hash_of(const void* device, size_t bytes) {
    std::string host(bytes, '\0');
    copy_bytes(host.data(), device, bytes);
    return std::hash<std::string>()(host);
}

DeviceMemory ramp(size_t count) {
    std::vector<float> values(count);
    std::iota(values.begin(), values.end(), 0.0f);
    const DeviceMemory memory = allocate_on_device(count * sizeof(float));
    copy_bytes(memory.get(), values.data(), count * sizeof(float));
    return memory;
}

// In place and single, with the library's own work memory.
template <rocfft_transform_type type, size_t... lengths>
size_t fft() {
    const std::vector<size_t> sizes = {lengths...};
    const size_t reals = 2 * (lengths * ...);
    rocfft_plan plan = nullptr;
    const rocfft_status created =
        rocfft_plan_create(&plan, rocfft_placement_inplace, type, rocfft_precision_single,
                           sizes.size(), sizes.data(), 1, nullptr);
    const Plan owned(plan, rocfft_plan_destroy);
    OK(created);
    const DeviceMemory memory = ramp(reals);
    void* buffer = memory.get();
    OK(rocfft_execute(plan, &buffer, nullptr, nullptr));
    return hash_of(buffer, reals * sizeof(float));
}

size_t hash_and_destroy(rocrand_discrete_distribution distribution) {
    const std::shared_ptr<void> owned(distribution, rocrand_destroy_discrete_distribution);
    rocrand_discrete_distribution_st header;
    copy_bytes(&header, distribution, sizeof header);
    return hash_of(header.probability, header.size * sizeof(double));
}

size_t discrete() {
    std::vector<double> weights(100'000);
    std::iota(weights.begin(), weights.end(), 1.0);
    rocrand_discrete_distribution distribution = nullptr;
    OK(rocrand_create_discrete_distribution(weights.data(), weights.size(), 0, &distribution));
    return hash_and_destroy(distribution);
}

size_t poisson() {
    rocrand_discrete_distribution distribution = nullptr;
    OK(rocrand_create_poisson_distribution(1e8, &distribution));
    return hash_and_destroy(distribution);
}

size_t sobol() {
    constexpr size_t dimensions = 4000;
    const Generator generator = create_generator(ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL32);
    OK(rocrand_set_quasi_random_generator_dimensions(generator.get(), dimensions));
    const DeviceMemory memory = ramp(dimensions);
    OK(rocrand_generate(generator.get(), reinterpret_cast<unsigned*>(memory.get()), dimensions));
    return hash_of(memory.get(), dimensions * sizeof(unsigned));
}

size_t directions() {
    const unsigned* vectors = nullptr;
    OK(rocrand_get_direction_vectors32(&vectors, ROCRAND_DIRECTION_VECTORS_32_JOEKUO6));
    return std::accumulate(vectors, vectors + 20'000 * 32, size_t{0});
}

// A graph on the host keeps each member's coefficients.
size_t graph() {
    constexpr int members = 20'000;
    const Stream stream = create_stream();
    const Blas blas = create_blas();
    const DeviceMemory memory = ramp(2 * members);
    const auto x = reinterpret_cast<float*>(memory.get());
    const std::vector<float> parameters(5 * members, -1.0f);
    OK(rocblas_set_stream(blas.get(), stream.get()));
    OK(hipStreamBeginCapture(stream.get(), hipStreamCaptureModeGlobal));
    const rocblas_status recorded = rocblas_srotm_strided_batched(
        blas.get(), 1, x, 1, 1, x + members, 1, 1, parameters.data(), 5, members);
    hipGraph_t graph = nullptr;
    OK(hipStreamEndCapture(stream.get(), &graph));
    const std::shared_ptr<void> owned(graph, hipGraphDestroy);
    OK(recorded);
    hipGraphExec_t executable = nullptr;
    OK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
    const std::shared_ptr<void> also_owned(executable, hipGraphExecDestroy);
    OK(hipGraphLaunch(executable, nullptr));
    return hash_of(x, 2 * members * sizeof(float));
}

// Its text, its tokens and its code are all large.
size_t program() {
    std::string source = "__device__ double table[] = {";
    while (source.size() < large_bytes) source += "1.5,";
    source += "}; extern \"C\" __global__ void look_up(double* x) { *x = table[int(*x)]; }";
    hiprtcProgram program = nullptr;
    OK(hiprtcCreateProgram(&program, source.c_str(), nullptr, 0, nullptr, nullptr));
    const std::shared_ptr<void> owned(&program, hiprtcDestroyProgram);
    OK(hiprtcCompileProgram(program, 0, nullptr));
    size_t bytes = 0;
    OK(hiprtcGetCodeSize(program, &bytes));
    return bytes;
}

// From the folder that earlier jobs have filled, into memory. A kernel may be left out.
size_t archive() {
    OK(rocfft_setup());
    // Our own kernels are smaller than what an archive may hold.
    large_bytes = 8 << 10;
    void* buffer = nullptr;
    size_t bytes = 0;
    OK(rocfft_cache_serialize(&buffer, &bytes));
    const std::shared_ptr<void> owned(buffer, rocfft_cache_buffer_free);
    const std::string folder = getenv("ANYROC_CACHE_DIR");
    const auto use_cache = [](const char* place) {
        setenv("ANYROC_CACHE_DIR", place, /*overwrite=*/1);
        OK(rocfft_setup());
    };
    use_cache(":memory:");
    const rocfft_status imported = rocfft_cache_deserialize(buffer, bytes);
    use_cache(folder.c_str());
    OK(imported);
    return 0;
}

using Job = size_t (*)();

struct Outcome {
    bool starved;
    size_t answer;
    long heap;
};

// Allocation number `count` fails, and then the job is repeated. 0 is none.
Outcome starve(Job job, long count) {
    std::optional<size_t> first;
    countdown = count;
    try {
        first = job();
    } catch (const std::runtime_error&) {
        if (count == 0 || countdown > 0) throw;
    }
    const bool starved = countdown.exchange(0) <= 0;
    const size_t answer = job();
    require(first.value_or(answer) == answer, "a wrong answer");
    return {starved, answer, heap_bytes()};
}

// The library keeps what it has once made, so only a new process makes every allocation.
Outcome starve_apart(Job job, long count) {
    static const auto outcome = static_cast<Outcome*>(
        mmap(nullptr, sizeof(Outcome), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
    if (fork() == 0) {
        *outcome = starve(job, count);
        _exit(EXIT_SUCCESS);
    }
    int status = -1;
    wait(&status);
    require(status == 0, text("allocation ", count, ": the wait status is ", status));
    return *outcome;
}

// How many allocations the job makes.
long starve_in_turn(Job job) {
    const Outcome usual = starve_apart(job, 0);
    for (long count = 1;; ++count) {
        const Outcome outcome = starve_apart(job, count);
        require(outcome.answer == usual.answer, text("allocation ", count, " spoils the next job"));
        require(outcome.heap < usual.heap + long(large_bytes),
                text("allocation ", count, " leaks"));
        if (!outcome.starved) return count - 1;
    }
}

}  // namespace

int main(int argc, char** argv) try {
    constexpr auto complex = rocfft_transform_type_complex_forward;
    const std::map<std::string, Job> jobs = {
        {"smooth", fft<complex, 1 << 20>},
        {"rader", fft<complex, 65537>},
        {"bluestein", fft<complex, 100'003>},
        {"real", fft<rocfft_transform_type_real_forward, 2 * 100'003>},
        {"odd-real", fft<rocfft_transform_type_real_inverse, 3 * 59049>},
        {"columns", fft<complex, 6, 40'009>},
        {"discrete", discrete},
        {"poisson", poisson},
        {"sobol", sobol},
        {"directions", directions},
        {"graph", graph},
        {"program", program},
        {"archive", archive},
    };
    // Each thread has scratch of its own, and which of them take part is a matter of chance.
    setenv("ANYROC_THREADS", "1", /*overwrite=*/1);
    for (const char* word : std::span(argv + 1, argc - 1)) {
        const std::string name = lower_case(word);
        require(jobs.contains(name), text("there is no job \"", name, '"'));
        std::cout << name << ": " << std::flush;
        const long count = starve_in_turn(jobs.at(name));
        require(count > 0, "no allocation was large");
        std::cout << count << " allocations failed in turn" << std::endl;
    }
} catch (const std::exception& error) {
    std::cerr << "starve: " << error.what() << '\n';
    return EXIT_FAILURE;
}

// Batches of 64 to 256 MiB, which a GPU plans differently: wider tiles, and passes that share a
// launch. Every transform is checked, against the references of a few signals.
#include <gtest/gtest.h>

#include "fft/check.h"
#include "fft/side.h"
#include "support/device.h"
#include "support/options.h"
#include "support/random.h"

namespace {

// Slower devices take only the first few, so the classes are mixed from the start.
constexpr const char* shapes[] = {
    "forward double lengths=65536",
    "r2c double lengths=256,256 in-place",
    "inverse single lengths=1024 in-place",
    "c2r single lengths=60,50,36 non-hermitian",
    "forward single lengths=1009",
    "inverse half lengths=128,128 scale=0.0078125",
    "r2c single lengths=19683",
    "forward double lengths=7 in-planar out-planar",

    "forward single lengths=256,256,256 in-place",
    "inverse single lengths=2048,2048",
    "forward single lengths=2097152",
    "inverse double lengths=1048576 in-place",
    "forward double lengths=128,128,128",
    "r2c single lengths=1024,1024",
    "c2r single lengths=128,128,128 in-place",
    "forward single lengths=1000000",
    "forward single lengths=1920,1080 in-place",
    "c2r double lengths=524288",
    "r2c single lengths=131072 in-place",
    "forward half lengths=262144 in-place",
    "inverse single lengths=65537",
    "r2c double lengths=40022",
    "forward single lengths=69632",
    "forward single lengths=512,512 in-planar out-planar in-place",
    "inverse single lengths=64,64,64",
    "forward double lengths=100,100,100 in-place",
    "r2c half lengths=45,32,77",
    "forward single lengths=127,61",
    "c2r double lengths=31,17,37",
    "inverse single lengths=4,32768",
    "forward single lengths=16384,3 in-place",
    "forward single lengths=32768 in-place",
    "forward single lengths=16384",
    "inverse double lengths=8192",
    "forward single lengths=4096 scale=-0.25",
    "forward single lengths=10000",
    "c2r single lengths=8191",
    "inverse single lengths=12289",
    "r2c double lengths=514 in-place",
    "forward single lengths=101,97",
    "r2c single lengths=48000",
    "c2r double lengths=32768 in-place",
    "inverse double lengths=15625",
    "forward single lengths=200,180 out-planar",
    "forward single lengths=32,32,32",
    "inverse double lengths=2310 in-place",
    "r2c single lengths=2048",
    "forward half lengths=256",
    "c2r single lengths=243 in-place",
    "forward single lengths=32,32",
    "inverse single lengths=8,8,8 in-place",
    "forward single lengths=16",
    "r2c single lengths=6",
};

Problem with_large_batch(const char* shape, size_t bytes) {
    Problem problem = parse_problem(shape);
    const size_t bytes_each = Side::input_of(problem).scalars() * bytes_of(problem.precision);
    problem.batch = (bytes + bytes_each - 1) / bytes_each;
    problem.signals = problem.points() < (1 << 20) ? 3 : 1;
    return problem;
}

size_t draw_bytes(Random& random) {
    const size_t most = device_kind() == DeviceKind::gpu ? 256 << 20 : 65 << 20;
    return random.log_between(64 << 20, most);
}

TEST(LargeBatch, EveryTransformIsAccurate) {
    const size_t all = std::size(shapes);
    const size_t count =
        options().heavy ? all : PerDevice<size_t>{.cpu = 8, .emulated = 4, .gpu = all}.here();
    Random random(options().seed);
    std::vector<Problem> problems;
    for (size_t i = 0; i < count; ++i) {
        Problem& problem = problems.emplace_back(with_large_batch(shapes[i], draw_bytes(random)));
        problem.given_work = random.one_in(2);
        problem.own_stream = random.one_in(2);
    }
    check_all(problems);
}

TEST(LargeBatch, EveryTransformIsAccurateWhenTheBatchIsFastest) {
    Random random(options().seed);
    std::vector<Problem> problems;
    for (const char* shape : {"forward double lengths=32768 in-place", "r2c double lengths=360",
                              "inverse single lengths=4096"}) {
        Problem& problem = problems.emplace_back(with_large_batch(shape, draw_bytes(random)));
        problem.input = problem.output = {.strides = {problem.batch}, .distance = 1};
    }
    check_all(problems);
}

}  // namespace

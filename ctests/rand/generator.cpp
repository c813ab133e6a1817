#include "rand/generator.h"

#include "support/text.h"

void throw_unless_rand_success(int status, const std::string& call) {
    if (status != 0) throw std::runtime_error(text(call, " returned ", status));
}

namespace {

constexpr size_t alignment = 256;

// With room to start anywhere past a boundary.
Image poison_for(const Call& call) {
    return Image(alignment + (call.misalignment + call.count) * element_of(call)->bytes, 1);
}

size_t output_offset(const Call& call, const void* memory) {
    const size_t to_boundary = -reinterpret_cast<uintptr_t>(memory) % alignment;
    return to_boundary + call.misalignment * element_of(call)->bytes;
}

Sample take_output(const Call& call, bool written, size_t offset, Image& used,
                   const Image& poison) {
    const Element element = *element_of(call);
    const size_t bytes = written ? call.count * element.bytes : 0;
    std::byte* const start = used.as<std::byte>() + offset;
    Sample sample{element, {start, start + bytes}};
    std::copy_n(poison.as<std::byte>() + offset, bytes, start);
    used.require_same_as(
        poison, text("the memory around ", bytes, " bytes of ", call, " at byte ", offset));
    return sample;
}

int create(rocrand_generator* handle, const Engine& engine, Place place, Library library) {
    if (library == Library::hiprand)
        return (place == Place::device ? hiprandCreateGenerator : hiprandCreateGeneratorHost)(
            handle, engine.hiprand_type);
    if (place == Place::device) return rocrand_create_generator(handle, engine.type);
    if (place == Place::host) return rocrand_create_generator_host_blocking(handle, engine.type);
    return rocrand_create_generator_host(handle, engine.type);
}

}  // namespace

Output::Output(const Call& call, Stream stream)
    : call_(call), poison_(poison_for(call)), buffer_(poison_, stream) {}

void* Output::data() const {
    return static_cast<std::byte*>(buffer_.data()) + output_offset(call_, buffer_.data());
}

Sample Output::read(bool written) const {
    Image used = buffer_.download();
    return take_output(call_, written, output_offset(call_, buffer_.data()), used, poison_);
}

Generator::Generator(const Engine& engine, Place place, Library library)
    : place_(place), library_(library) {
    rocrand_generator created = nullptr;
    creation_status_ = create(&created, engine, place, library);
    if (creation_status_ != 0) return;
    handle_.reset(created, [library](rocrand_generator done) {
        if (library == Library::rocrand)
            EXPECT_EQ(rocrand_destroy_generator(done), ROCRAND_STATUS_SUCCESS);
        else
            EXPECT_EQ(hiprandDestroyGenerator(done), HIPRAND_STATUS_SUCCESS);
    });
}

void Generator::use_stream(const Stream& stream) {
    RAND_OK(invoke(library_, handle(), {"set_stream", {text(uintptr_t(stream.get()))}}, nullptr));
    stream_ = stream;
}

Outcome Generator::attempt(const Call& call) const {
    if (creation_status_ != 0) return {creation_status_};
    if (!element_of(call) || call.null_output) return {invoke(library_, handle(), call, nullptr)};
    if (place_ == Place::device) {
        const Output output(call, stream_);
        const int status = invoke(library_, handle(), call, output.data());
        return {status, output.read(status == 0)};
    }
    const Image poison = poison_for(call);
    Image used = poison;
    const size_t offset = output_offset(call, used.as<std::byte>());
    const int status = invoke(library_, handle(), call, used.as<std::byte>() + offset);
    if (place_ == Place::host_in_stream_order) HIP_OK(hipStreamSynchronize(stream_.get()));
    return {status, take_output(call, status == 0, offset, used, poison)};
}

Sample Generator::run(const std::string& script) const {
    Outcome outcome;
    for (const Call& call : parse_calls(script)) {
        outcome = attempt(call);
        throw_unless_rand_success(outcome.status, text(call));
    }
    return outcome.sample;
}

Sample draw(const std::string& engine, const std::string& script) {
    return Generator(engine_named(engine)).run(script);
}

std::vector<Call> every_draw(const Engine& engine, size_t count) {
    std::vector<Call> calls = parse_calls(
        "char,short,uint,uniform_half,uniform,uniform_double,"
        "normal_half(2,5),normal(-3,0.5),normal_double(1e6,7),"
        "log_normal_half(0,1),log_normal(1,0.5),log_normal_double(-2,3),"
        "poisson(0.5),poisson(10),poisson(4000),poisson(1e6)");
    if (engine.word_bits == 64) calls.push_back({"long_long"});
    for (Call& call : calls) call.count = count;
    return calls;
}

// A generator that runs calls into guarded memory.
#pragma once

#include "rand/engines.h"
#include "rand/functions.h"
#include "support/guarded.h"

#define RAND_OK(call) throw_unless_rand_success(call, #call)
void throw_unless_rand_success(int status, const std::string& call);

// Where a generator writes, which the function that creates it decides.
enum class Place { device, host, host_in_stream_order };

struct Outcome {
    int status = 0;
    Sample sample = {};
};

// Device memory for one call's output, with poison around it.
class Output {
  public:
    explicit Output(const Call& call, Stream stream = {});

    void* data() const;
    // Waits for the stream. Throws if anything but the output changed, or, unless `written`, if
    // anything did.
    Sample read(bool written = true) const;
    // Queues the poison again.
    void spoil() const { buffer_.upload(poison_); }

  private:
    Call call_;
    Image poison_;
    GuardedBuffer buffer_;
};

class Generator {
  public:
    // A null handle.
    Generator(Place place, Library library) : place_(place), library_(library) {}
    // Where creation fails, every call gives its status.
    explicit Generator(const Engine& engine, Place place = Place::device,
                       Library library = Library::rocrand);

    rocrand_generator handle() const { return handle_.get(); }
    int creation_status() const { return creation_status_; }
    // Buffers are filled and read on this stream too, with no wait in between.
    void use_stream(const Stream& stream);

    // Throws if the call writes outside its output, or fails and writes at all.
    Outcome attempt(const Call& call) const;
    // The last call's values. Throws unless every call succeeds.
    Sample run(const std::string& script) const;

  private:
    Place place_;
    Library library_;
    int creation_status_ = 0;
    Stream stream_;
    std::shared_ptr<rocrand_generator_base_type> handle_;
};

// What a new device generator draws.
Sample draw(const std::string& engine, const std::string& script);

// Each distribution in each type that the engine has, as calls of `count` values.
std::vector<Call> every_draw(const Engine& engine, size_t count);

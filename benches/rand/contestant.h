// One library's generator, as the race of random numbers on the CPU sees it.
#pragma once

#include <dlfcn.h>
#include <rocrand/rocrand.h>

#include <memory>
#include <string>
#include <vector>

#include "race/support.h"

enum class Output { bits, uniform_f32, uniform_f64, normal_f32, normal_f64, poisson };

inline constexpr double poisson_mean = 10;

struct Engine {
    std::string name;
    rocrand_rng_type type;
    int dimensions = 1;
    size_t large_count = 1 << 22;
};

struct Request {
    Output output;
    void* data;
    size_t count;
};

// A library that is opened at run time, so that ours and AMD's can have the same names.
class Library {
  public:
    explicit Library(const std::string& path)
        : handle_(dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL)) {
        if (!handle_) fail(dlerror());
    }

    // The prototype is taken from the arguments, so they must have exactly the right types.
    template <class... Arguments>
    void call(const char* name, Arguments... arguments) const {
        void* address = dlsym(handle_, name);
        if (!address) fail(dlerror());
        check(reinterpret_cast<int (*)(Arguments...)>(address)(arguments...), name);
    }

  private:
    void* handle_;
};

// A host generator of rocRAND's interface: ours, or AMD's.
class HostGenerator {
  public:
    HostGenerator(const Library& library, const Engine& engine);
    HostGenerator(const HostGenerator&) = delete;
    ~HostGenerator();

    void fill(const Request& request) const;

  private:
    const Library& library_;
    rocrand_generator handle_ = nullptr;
};

// MKL's ways to serve the request on that many threads. There are none if it lacks the engine.
std::vector<Action> mkl_methods(const Library& mkl, const Engine& engine, const Request& request,
                                int threads);

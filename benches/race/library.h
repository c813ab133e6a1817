// Libraries with ROCm's API are opened at run time, so that one binary races any build of ours, and
// can hold AMD's beside it.
#pragma once

#include <dlfcn.h>

#include <string>
#include <utility>

#include "race/support.h"

// Of the libraries under test.
inline std::string library_folder;

// A function of librocfft, librocrand or librocblas, as its name's prefix says. Its prototype is
// taken from the arguments of each call, so they must have exactly the right types.
class Entry {
  public:
    Entry(const std::string& folder, std::string name) : name_(std::move(name)) {
        const std::string path = folder + "/lib" + name_.substr(0, name_.find('_')) + ".so";
        void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
        if (library) address_ = dlsym(library, name_.c_str());
        if (!address_) fail(dlerror());
    }

    template <class... Arguments>
    int unchecked(Arguments... arguments) const {
        return reinterpret_cast<int (*)(Arguments...)>(address_)(arguments...);
    }

    template <class... Arguments>
    void operator()(Arguments... arguments) const {
        check(unchecked(arguments...), name_.c_str());
    }

  private:
    std::string name_;
    void* address_ = nullptr;
};

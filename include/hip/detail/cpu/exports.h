// How the library calls a kernel that it knows only by a name or an address.
// src/device/host/modules/kernel.rs reads these entries.

#ifndef ANYROC_HIP_DETAIL_CPU_EXPORTS_H
#define ANYROC_HIP_DETAIL_CPU_EXPORTS_H

#include "launch.h"

namespace anyroc {

struct Parameter {
    size_t bytes, alignment;
};

// A kernel, or a variable, for which all after `bytes` is null.
struct Export {
    const char* name;
    const volatile void* address;
    size_t bytes;
    // Ends with one of no bytes.
    const Parameter* parameters;
    // Copies the arguments, given their addresses. Null if there is no memory.
    void* (*keep)(void* const* arguments);
    void (*release)(void* kept);
    void (*run_thread)(const void* kept, const void* block, const unsigned* thread);
    void (*run_block)(const void* kept, const void* block);
};

// A copy of an argument, since a packed list of them need not be aligned in memory.
template <typename T>
struct Unaligned {
    alignas(T) unsigned char bytes[sizeof(T)];

    explicit Unaligned(const void* address) { __builtin_memcpy(bytes, address, sizeof bytes); }
    T& value() { return *static_cast<T*>(static_cast<void*>(bytes)); }
};

// For a reference, the argument is a pointer.
template <typename T>
struct Unaligned<T&> : Unaligned<T*> {
    using Unaligned<T*>::Unaligned;
    T& value() { return *Unaligned<T*>::value(); }
};

template <typename T>
struct Unaligned<T&&> : Unaligned<T&> {
    using Unaligned<T&>::Unaligned;
};

// What is kept of an argument. A reference stays one, however its type was spelled.
template <typename Parameter>
using Kept =
    typename std::conditional<std::is_reference<Parameter>::value, Parameter&, Parameter>::type;

template <size_t index, typename Parameter>
struct Argument {
    Kept<Parameter> value;
};

// A kernel's code with its arguments, of which each thread gets copies that it may change.
template <typename Code, typename Indices, typename... Parameters>
struct Call;

template <typename Code, size_t... i, typename... Parameters>
struct Call<Code, Indices<i...>, Parameters...> : Argument<i, Parameters>... {
    explicit Call(const Parameters&... values) : Argument<i, Parameters>{values}... {}

    ANYROC_FLATTEN void operator()() const {
        Code::anyroc_body(static_cast<Parameters>(Argument<i, Parameters>::value)...);
    }

    static void* keep(void* const* arguments) {
        static_cast<void>(arguments);
        void* const room = aligned_alloc(alignof(Call), sizeof(Call));
        return room ? new (room) Call(Unaligned<Parameters>(arguments[i]).value()...) : nullptr;
    }
};

template <typename Code, typename... Parameters>
using CallOf = Call<Code, typename IndicesBelow<sizeof...(Parameters)>::type, Parameters...>;

template <typename Code, typename... Parameters>
Export describe_kernel(const char* name, void (*kernel)(Parameters...)) {
    using Body = CallOf<Code, Parameters...>;
    static const Parameter parameters[] = {
        {sizeof(Unaligned<Parameters>), alignof(Unaligned<Parameters>)}..., {0, 0}};
    return {name,
            reinterpret_cast<void*>(kernel),
            0,
            parameters,
            Body::keep,
            Entries<Body>::release,
            Entries<Body>::run_thread,
            Entries<Body>::run_block};
}

}  // namespace anyroc

#endif

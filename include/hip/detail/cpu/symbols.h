// __device__ and __constant__ variables on the CPU, where they are the program's own globals.

#ifndef ANYROC_HIP_DETAIL_CPU_SYMBOLS_H
#define ANYROC_HIP_DETAIL_CPU_SYMBOLS_H

#include "launch.h"

namespace anyroc {

template <typename T>
const void* symbol_of(T& variable) {
    static_cast<void>(&Registration<T>::at_load);
    return const_cast<const void*>(
        static_cast<const volatile void*>(__builtin_addressof(variable)));
}

template <typename T, size_t size = sizeof(T)>
bool holds(T&, size_t offset, size_t bytes, Preference<1>) {
    return offset <= size && bytes <= size - offset;
}

// An array that is declared without its length.
template <typename T>
bool holds(T&, size_t, size_t, Preference<0>) {
    return true;
}

// Only here is a variable's size known. A copy that would overrun it gets null for its other end,
// which the runtime refuses as an invalid value.
template <typename Data, typename T>
Data* if_within(Data* data, T& variable, size_t offset, size_t bytes) {
    return holds(variable, offset, bytes, Preference<1>()) ? data : nullptr;
}

}  // namespace anyroc

template <typename T>
hipError_t hipGetSymbolAddress(void** address, T& variable) {
    return hipGetSymbolAddress(address, anyroc::symbol_of(variable));
}

template <typename T>
hipError_t hipGetSymbolSize(size_t* bytes, T& variable) {
    void* address;
    const hipError_t status = hipGetSymbolAddress(bytes ? &address : nullptr, variable);
    if (status == hipSuccess) *bytes = sizeof variable;
    return status;
}

template <typename T>
hipError_t hipMemcpyToSymbol(T& variable, const void* from, size_t bytes, size_t offset = 0,
                             hipMemcpyKind kind = hipMemcpyHostToDevice) {
    from = anyroc::if_within(from, variable, offset, bytes);
    return hipMemcpyToSymbol(anyroc::symbol_of(variable), from, bytes, offset, kind);
}

template <typename T>
hipError_t hipMemcpyFromSymbol(void* to, T& variable, size_t bytes, size_t offset = 0,
                               hipMemcpyKind kind = hipMemcpyDeviceToHost) {
    to = anyroc::if_within(to, variable, offset, bytes);
    return hipMemcpyFromSymbol(to, anyroc::symbol_of(variable), bytes, offset, kind);
}

template <typename T>
hipError_t hipMemcpyToSymbolAsync(T& variable, const void* from, size_t bytes, size_t offset,
                                  hipMemcpyKind kind, hipStream_t stream = nullptr) {
    from = anyroc::if_within(from, variable, offset, bytes);
    return hipMemcpyToSymbolAsync(anyroc::symbol_of(variable), from, bytes, offset, kind, stream);
}

template <typename T>
hipError_t hipMemcpyFromSymbolAsync(void* to, T& variable, size_t bytes, size_t offset,
                                    hipMemcpyKind kind, hipStream_t stream = nullptr) {
    to = anyroc::if_within(to, variable, offset, bytes);
    return hipMemcpyFromSymbolAsync(to, anyroc::symbol_of(variable), bytes, offset, kind, stream);
}

#endif

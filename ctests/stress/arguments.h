// Draws an argument of any type that the API takes, from its type and, for `void*`, its name.
#pragma once

#include <concepts>
#include <map>
#include <string_view>
#include <typeinfo>
#include <vector>

#include "stress/api.h"
#include "support/random.h"

#define ENUM(tag, ...) \
    inline std::vector<int> enumerators(tag) { return {__VA_ARGS__}; }
#define FUNCTION(...)
#define UNDECLARED(...)
#include "api.inc"
#undef ENUM
#undef FUNCTION
#undef UNDECLARED

// Buffers lie far apart in a vast range that cannot be touched. A fault inside it means only that
// the drawn sizes were larger than the drawn buffer, which no library can know.
void reserve_buffers();
bool is_beyond_a_buffer(const void* address);
// Pins them. From then on no size is drawn that a kernel could take past one, or take for ever on.
void lend_buffers_to_gpu();

template <typename T>
concept Opaque = std::is_class_v<T> && !requires {
    sizeof(T);
};
template <typename T>
concept Handle = (std::is_pointer_v<T> && Opaque<std::remove_pointer_t<T>>) ||
                 std::same_as<T, rocrand_discrete_distribution> || std::same_as<T, hipLibXtDesc*>;

// An array of addresses that lies on the device, where the host cannot check them.
template <typename T>
constexpr bool is_batch = false;
template <typename Number>
constexpr bool is_batch<Number* const*> = !Opaque<Number> && !std::same_as<Number, const char>;

// Every object that an episode has been given, by type. Destroyed ones stay.
using Objects = std::map<const std::type_info*, std::vector<void*>>;

// The arguments of one call.
class Arguments {
  public:
    Arguments(Random& random, Objects& objects, std::string_view function);

    template <typename T>
    T draw(std::string_view name) {
        using Target = std::remove_pointer_t<T>;
        if constexpr (Handle<T>) {
            return static_cast<T>(handle(typeid(T)));
        } else if constexpr (std::is_enum_v<T>) {
            return static_cast<T>(one_of(enumerators(T{})));
        } else if constexpr (std::is_integral_v<T>) {
            return static_cast<T>(integer(8 * sizeof(T)));
        } else if constexpr (std::is_floating_point_v<T>) {
            return static_cast<T>(real());
        } else if constexpr (std::is_function_v<Target>) {
            return is_odd() ? nullptr : idle(T{});
        } else if constexpr (std::same_as<T, const char*>) {
            return string();
        } else if constexpr (std::is_void_v<Target>) {
            return untyped(name);
        } else if constexpr (is_batch<T>) {
            return is_odd() ? nullptr : static_cast<T>(batch());
        } else if constexpr (std::is_pointer_v<T>) {
            return is_odd() ? nullptr : array<std::remove_const_t<Target>>(name);
        } else {
            T value{};
            fill(value);
            return value;
        }
    }

    // Keeps the objects that the call has created.
    void collect() const;

    // Counts that are not extreme stay below this, and arrays have this many elements.
    static constexpr size_t array_length = 18;

  private:
    template <typename Element>
    Element* array(std::string_view name) {
        const auto elements = static_cast<Element*>(buffer());
        ++depth_;
        if constexpr (!std::is_array_v<Element>)
            for (size_t i = 0; i < array_length; ++i) elements[i] = draw<Element>(name);
        --depth_;
        // A count that is too large must not reach what an earlier call left here.
        if constexpr (std::is_pointer_v<Element>) elements[array_length] = nullptr;
        if constexpr (Handle<Element> || std::same_as<Element, void*>)
            results_.push_back({&typeid(Element), reinterpret_cast<void**>(elements), *elements});
        return elements;
    }

    template <typename Result, typename... Parameters>
    static auto idle(Result (*)(Parameters...)) {
        return +[](Parameters...) { return Result(); };
    }

    template <typename... Fields>
    void draw_each(Fields&... fields) {
        ((fields = draw<Fields>("")), ...);
    }
    // Other structures are left as zeros.
    void fill(auto&) {}
    void fill(dim3& it) { draw_each(it.x, it.y, it.z); }
    void fill(hipExtent& it) { draw_each(it.width, it.height, it.depth); }
    void fill(hipHostNodeParams& it) { draw_each(it.fn, it.userData); }
    void fill(hipMemPoolProps& it) { draw_each(it.allocType, it.location.type, it.location.id); }
    void fill(hipMemsetParams& it) {
        draw_each(it.dst, it.elementSize, it.height, it.pitch, it.width);
    }
    void fill(hipPitchedPtr& it) { draw_each(it.ptr, it.pitch, it.xsize, it.ysize); }
    void fill(hipPos& it) {
        if (random_.one_in(4)) draw_each(it.x, it.y, it.z);
    }
    void fill(hipMemcpy3DParms& it) {
        draw_each(it.srcPos, it.srcPtr, it.dstPos, it.dstPtr, it.extent, it.kind);
    }

    // Most arguments are sound, or no call would get past its first check.
    bool is_odd() { return random_.one_in(odds_); }
    void* buffer();
    static void* batch();
    void* handle(const std::type_info& type);
    void* untyped(std::string_view name);
    int one_of(const std::vector<int>& values);
    uint64_t integer(int bits);
    double real();
    const char* string();

    struct Result {
        const std::type_info* type;
        void** place;
        void* before;
    };

    Random& random_;
    Objects& objects_;
    std::string_view function_;
    size_t odds_;
    size_t buffers_used_ = 0, depth_ = 0;
    std::vector<Result> results_;
};

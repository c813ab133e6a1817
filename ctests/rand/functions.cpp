#include "rand/functions.h"

#include <hiprand/hiprand.h>

#include <bit>
#include <functional>
#include <map>

namespace {

using Invoker = std::function<int(rocrand_generator, const Call&, void* output)>;

struct Function {
    Invoker rocrand, hiprand;
    std::optional<Element> element;
};

template <typename T>
T argument(const Call& call, size_t index) {
    if constexpr (std::is_same_v<T, half>)
        return std::bit_cast<half>(static_cast<_Float16>(call.real(index)));
    else if constexpr (std::is_floating_point_v<T>)
        return call.real(index);
    else if constexpr (std::is_same_v<T, uint4>)
        return uint4(call.integer(0), call.integer(1), call.integer(2), call.integer(3));
    else
        return (T)call.integer(index);  // A number, an enum or a stream.
}

// Takes the parameters that follow `leading` from the call.
template <typename... Parameters>
int call_with_arguments(const Call& call, auto function, auto... leading) {
    return [&]<size_t... index>(std::index_sequence<index...>) {
        return function(leading..., argument<Parameters>(call, index)...);
    }
    (std::index_sequence_for<Parameters...>());
}

template <typename Status, typename... Parameters>
Invoker setter(Status (*function)(rocrand_generator, Parameters...)) {
    return [=](rocrand_generator generator, const Call& call, void*) {
        return call_with_arguments<Parameters...>(call, function, generator);
    };
}

template <typename Status, typename T, typename... Parameters>
Invoker filler(Status (*function)(rocrand_generator, T*, size_t, Parameters...)) {
    return [=](rocrand_generator generator, const Call& call, void* output) {
        return call_with_arguments<Parameters...>(call, function, generator,
                                                  static_cast<T*>(output), call.count);
    };
}

// The two libraries must declare it alike.
template <typename T, typename... Parameters>
Function draws(rocrand_status (*rocrand)(rocrand_generator, T*, size_t, Parameters...),
               hiprandStatus_t (*hiprand)(hiprandGenerator_t, T*, size_t, Parameters...)) {
    return {filler(rocrand), filler(hiprand), Element{sizeof(T), std::is_integral_v<T>}};
}

Function sets(auto rocrand, auto hiprand) { return {setter(rocrand), setter(hiprand), {}}; }

const Function& function_of(const Call& call) {
    static const std::map<std::string, Function> functions = {
        {"char", draws(rocrand_generate_char, hiprandGenerateChar)},
        {"short", draws(rocrand_generate_short, hiprandGenerateShort)},
        {"uint", draws(rocrand_generate, hiprandGenerate)},
        {"long_long", draws(rocrand_generate_long_long, hiprandGenerateLongLong)},
        {"uniform_half", draws(rocrand_generate_uniform_half, hiprandGenerateUniformHalf)},
        {"uniform", draws(rocrand_generate_uniform, hiprandGenerateUniform)},
        {"uniform_double", draws(rocrand_generate_uniform_double, hiprandGenerateUniformDouble)},
        {"normal_half", draws(rocrand_generate_normal_half, hiprandGenerateNormalHalf)},
        {"normal", draws(rocrand_generate_normal, hiprandGenerateNormal)},
        {"normal_double", draws(rocrand_generate_normal_double, hiprandGenerateNormalDouble)},
        {"log_normal_half", draws(rocrand_generate_log_normal_half, hiprandGenerateLogNormalHalf)},
        {"log_normal", draws(rocrand_generate_log_normal, hiprandGenerateLogNormal)},
        {"log_normal_double",
         draws(rocrand_generate_log_normal_double, hiprandGenerateLogNormalDouble)},
        {"poisson", draws(rocrand_generate_poisson, hiprandGeneratePoisson)},
        {"initialize_generator", sets(rocrand_initialize_generator, hiprandGenerateSeeds)},
        {"set_stream", sets(rocrand_set_stream, hiprandSetStream)},
        {"set_seed", sets(rocrand_set_seed, hiprandSetPseudoRandomGeneratorSeed)},
        {"set_seed_uint4", {setter(rocrand_set_seed_uint4), nullptr, {}}},
        {"set_offset", sets(rocrand_set_offset, hiprandSetGeneratorOffset)},
        {"set_ordering", sets(rocrand_set_ordering, hiprandSetGeneratorOrdering)},
        {"set_dimensions", sets(rocrand_set_quasi_random_generator_dimensions,
                                hiprandSetQuasiRandomGeneratorDimensions)},
    };
    return functions.at(call.name);
}

}  // namespace

std::optional<Element> element_of(const Call& call) { return function_of(call).element; }

int invoke(Library library, rocrand_generator generator, const Call& call, void* output) {
    const Function& function = function_of(call);
    return (library == Library::rocrand ? function.rocrand : function.hiprand)(generator, call,
                                                                               output);
}

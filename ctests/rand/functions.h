// From a call's name to the function of rocRAND or hipRAND that makes it.
#pragma once

#include <rocrand/rocrand.h>

#include <optional>

#include "rand/call.h"
#include "rand/sample.h"

enum class Library { rocrand, hiprand };

// What the call writes. Nothing for a setter.
std::optional<Element> element_of(const Call& call);

// Returns the status. Only a call that draws uses `output`.
int invoke(Library library, rocrand_generator generator, const Call& call, void* output);

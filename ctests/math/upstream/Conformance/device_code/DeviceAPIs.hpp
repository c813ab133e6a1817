// The functions and the half type that LLVM's HIPMath.cpp calls.
#pragma once

#include <anyroc/ocml.h>

using anyroc::float16;

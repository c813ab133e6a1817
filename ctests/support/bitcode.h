// Device functions as bitcode, from whichever hiprtc the binary is linked with.
#pragma once

#include <string>

// Throws with the compiler's log if the source has errors.
std::string compile_bitcode(const std::string& source, const char* option = "-O3");

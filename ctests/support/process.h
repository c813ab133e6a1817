// What a process prints, and tests that need a process of their own.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

// What `action` writes to a file descriptor, such as STDERR_FILENO.
std::string capture(int descriptor, const std::function<void()>& action);

// Changes to the environment. No value removes the variable.
using Variables = std::map<std::string, std::optional<std::string>>;

// Runs the current test again in a new process, where `options().child` is set. The test fails
// unless the child passes and exits cleanly. Returns the child's standard error.
std::string rerun_in_child(const Variables& changes = {});

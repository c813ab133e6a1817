#include "support/process.h"

#include <gtest/gtest.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <system_error>
#include <vector>

#include "support/options.h"
#include "support/text.h"

namespace {

// Unlike a pipe, it never makes its writer wait.
class MemoryFile {
  public:
    MemoryFile() : descriptor_(memfd_create("captured", MFD_CLOEXEC)) {
        if (descriptor_ < 0) throw std::system_error(errno, std::system_category(), "memfd_create");
    }
    MemoryFile(const MemoryFile&) = delete;
    ~MemoryFile() { close(descriptor_); }

    int descriptor() const { return descriptor_; }
    std::string contents() const {
        std::string contents(lseek(descriptor_, 0, SEEK_END), '\0');
        contents.resize(pread(descriptor_, contents.data(), contents.size(), 0));
        return contents;
    }

  private:
    int descriptor_;
};

class Redirection {
  public:
    Redirection(int descriptor, const MemoryFile& file)
        : descriptor_(descriptor), original_(dup(descriptor)) {
        point_at(file.descriptor());
    }
    Redirection(const Redirection&) = delete;
    ~Redirection() {
        point_at(original_);
        close(original_);
    }

  private:
    void point_at(int target) const {
        std::fflush(nullptr);
        dup2(target, descriptor_);
    }

    int descriptor_, original_;
};

std::vector<std::string> environment_with(const Variables& changes) {
    std::vector<std::string> entries;
    for (char** entry = environ; *entry; ++entry) {
        const std::string name = split_assignment(*entry).first;
        // With gtest's variables, a child could leave its one test to another shard.
        if (!changes.contains(name) && !name.starts_with("GTEST_")) entries.push_back(*entry);
    }
    for (const auto& [name, value] : changes)
        if (value) entries.push_back(name + "=" + *value);
    return entries;
}

std::vector<char*> null_terminated(std::vector<std::string>& words) {
    std::vector<char*> pointers;
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    return pointers;
}

}  // namespace

std::string capture(int descriptor, const std::function<void()>& action) {
    const MemoryFile file;
    {
        const Redirection redirection(descriptor, file);
        action();
    }
    return file.contents();
}

std::string rerun_in_child(const Variables& changes) {
    const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
    const std::string name = text(test.test_suite_name(), '.', test.name());
    std::vector<std::string> arguments = {"ctests", "--child", "--gtest_filter=" + name,
                                          text("--seed=", options().seed)};
    std::vector<std::string> environment = environment_with(changes);

    const MemoryFile output, errors;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output.descriptor(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors.descriptor(), STDERR_FILENO);
    // Under valgrind the link leads to valgrind itself, but reads as this program.
    const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe");
    pid_t child = 0;
    const int error =
        posix_spawn(&child, program.c_str(), &actions, nullptr, null_terminated(arguments).data(),
                    null_terminated(environment).data());
    posix_spawn_file_actions_destroy(&actions);
    if (error) throw std::system_error(error, std::system_category(), "posix_spawn");

    int status = -1;
    waitpid(child, &status, 0);
    const bool passed = output.contents().find("OK ] " + name) != std::string::npos;
    EXPECT_TRUE(passed && status == 0)
        << "the child's wait status is " << status << ", and it printed:\n"
        << output.contents() << errors.contents();
    return errors.contents();
}

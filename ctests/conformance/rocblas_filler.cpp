// What rocblas-test needs of rocBLAS besides the rotations, in order to start and to print.

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <sstream>
#include <string>

// Every other name leads here. It aborts, so no case can pass on a routine that does nothing.
extern "C" void absent_routine() {
    std::fputs("rocblas-test called a routine that anyroc does not have\n", stderr);
    std::abort();
}

// The program's inline code reaches into this class, so the members are laid out as it expects.
class rocblas_internal_ostream {
  public:
    explicit rocblas_internal_ostream(int descriptor);
    virtual ~rocblas_internal_ostream();
    void flush();

  private:
    std::ostringstream text_;
    std::shared_ptr<int> descriptor_;
    bool formats_[2] = {};
};

rocblas_internal_ostream::rocblas_internal_ostream(int descriptor)
    : descriptor_(std::make_shared<int>(descriptor)) {}

rocblas_internal_ostream::~rocblas_internal_ostream() { flush(); }

void rocblas_internal_ostream::flush() {
    // One without a file serves as a string builder.
    if (!descriptor_) return;
    dprintf(*descriptor_, "%s", text_.str().c_str());
    text_.str({});
}

// Cases can be limited to certain GPUs. None of the rotations' is.
std::string rocblas_internal_get_arch_name() { return "anyroc"; }

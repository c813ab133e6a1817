// MKL's side of the race, through its own interface, DFTI. So the library may be Intel's, or one
// that has MKL linked in, as PyTorch's libtorch_cpu.so has.
#include "cpu/cpu.h"
#include "harness/library.h"

namespace {

// The values of mkl_dfti.h.
enum Parameter {
    number_of_transforms = 7,
    conjugate_even_storage = 10,
    placement = 11,
    input_strides = 12,
    output_strides = 13,
    input_distance = 14,
    output_distance = 15,
    thread_limit = 27,
    destroy_input = 28,
};
enum Value {
    complex_domain = 32,
    real_domain = 33,
    complex_complex = 39,
    in_place = 43,
    not_in_place = 44,
    allow = 51,
};

std::optional<Library> mkl;

// DFTI's functions take a descriptor, and most of them a variable number of arguments.
struct Function {
    Entry entry;

    explicit Function(const char* name) : entry((*mkl)[name]) {}

    template <class... Arguments>
    void operator()(void* descriptor, Arguments... arguments) const {
        const auto function = reinterpret_cast<long (*)(void*, ...)>(entry.address);
        check(function(descriptor, arguments...), entry.name.c_str());
    }
};

// Where one side's elements lie. DFTI lists an offset and then the strides, slowest first.
struct Side {
    std::vector<long> strides;
    long distance;

    Side(const FftProblem& problem, size_t bytes, bool is_real) {
        const long elements = bytes / problem.batch / problem.width / (is_real ? 1 : 2);
        const bool is_columns = problem.layout == Layout::columns;
        distance = is_columns ? 1 : elements;
        strides = {0};
        for (long stride = elements, axis = problem.shape.size(); --axis > 0;) {
            strides.push_back(stride /= problem.shape[axis]);
        }
        strides.push_back(is_columns ? problem.batch : 1);
    }
};

class MklPlan : public FftPlan {
  public:
    MklPlan(const FftProblem& problem, void* in, void* out, int threads)
        : compute_(problem.direction == Direction::forward ||
                           problem.direction == Direction::real_to_complex
                       ? "DftiComputeForward"
                       : "DftiComputeBackward"),
          in_(in),
          out_(out) {
        const bool reads_reals = problem.direction == Direction::real_to_complex;
        const bool writes_reals = problem.direction == Direction::complex_to_real;
        const Value domain = reads_reals || writes_reals ? real_domain : complex_domain;
        const std::vector<long> lengths(problem.shape.rbegin(), problem.shape.rend());
        // The header's DftiCreateDescriptor is a macro that chooses among these.
        const std::string create =
            problem.width == 4 ? "DftiCreateDescriptor_s" : "DftiCreateDescriptor_d";
        if (lengths.size() == 1) {
            (*mkl)[create + "_1d"](&descriptor_, domain, lengths[0]);
        } else {
            (*mkl)[create + "_md"](&descriptor_, domain, long(lengths.size()), lengths.data());
        }

        const Function set("DftiSetValue"), commit("DftiCommitDescriptor");
        const Side input(problem, problem.in_bytes(), reads_reals);
        const Side output(problem, problem.out_bytes(), writes_reals);
        set(descriptor_, placement, problem.layout == Layout::in_place ? in_place : not_in_place);
        if (domain == real_domain) set(descriptor_, conjugate_even_storage, complex_complex);
        // As FFTW and rocFFT may.
        if (writes_reals) set(descriptor_, destroy_input, allow);
        set(descriptor_, number_of_transforms, long(problem.batch));
        set(descriptor_, input_strides, input.strides.data());
        set(descriptor_, output_strides, output.strides.data());
        set(descriptor_, input_distance, input.distance);
        set(descriptor_, output_distance, output.distance);
        set(descriptor_, thread_limit, long(threads));
        commit(descriptor_);
    }

    ~MklPlan() override { (*mkl)["DftiFreeDescriptor"].unchecked(&descriptor_); }

    std::optional<size_t> prepare() override { return {}; }

    void execute() override { compute_(descriptor_, in_, out_); }

  private:
    Function compute_;
    void *in_, *out_, *descriptor_ = nullptr;
};

}  // namespace

std::string open_mkl(const std::string& path) {
    setenv("MKL_NUM_THREADS", std::to_string(thread_count()).c_str(), 1);
    setenv("KMP_BLOCKTIME", std::to_string(mkl_spin.count()).c_str(), 1);
    char text[200] = {};
    mkl.emplace(path)["MKL_Get_Version_String"].unchecked(text, int(sizeof text - 1));
    const std::string version = text,
                      from_number = version.substr(version.find_first_of("123456789"));
    return "MKL " + from_number.substr(0, from_number.find_first_of("- "));
}

Planner mkl_planner(int threads) {
    return [=](const FftProblem& problem, void* in, void* out) {
        return std::make_unique<MklPlan>(problem, in, out, threads);
    };
}

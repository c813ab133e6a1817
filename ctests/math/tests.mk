# The tests of anyroc/ocml.h. They need only the headers, not the library. See docs/device-math.md.

MATH := $(BUILD)/math
# Without the processor's own fused multiply-add, both sides are several times slower.
MATH_CPU ?= native
MATH_FLAGS := -std=c++20 -Ictests -Iinclude
MATH_HOST_FLAGS := $(MATH_FLAGS) -Wall -Wextra -Werror -fopenmp
MATH_GPU_FLAGS = $(MATH_FLAGS) $(NVCCFLAGS) -O2 -Werror all-warnings
MATH_HEADERS := $(wildcard include/anyroc/*.h include/anyroc/ocml/*.h ctests/math/*.h)
MATH_REFERENCE := $(MATH)/reference.o $(MATH)/core-math/release/libmath_reference.a
MATH_PLAN := $(MATH)/plan.o $(MATH)/edges.o
MATH_RUNNER := $(MATH)/conformance.o $(MATH_PLAN) $(MATH_REFERENCE)

$(filter %.a,$(MATH_REFERENCE)): $(wildcard ctests/math/reference/*)
	+TARGET_CPU=$(MATH_CPU) $(CARGO) build --locked --release --target-dir $(MATH)/core-math \
	    --manifest-path ctests/math/reference/Cargo.toml
	@touch $@

$(MATH)/%.o: ctests/math/%.cpp $(MATH_HEADERS) | test-tools
	@mkdir -p $(@D)
	$(CXX) $(MATH_HOST_FLAGS) -O2 -march=$(MATH_CPU) -ffp-contract=fast -c $< -o $@

$(MATH)/conformance: $(MATH)/ours.o $(MATH_RUNNER)
	$(CXX) -fopenmp $^ -o $@

$(MATH)/bounds: $(MATH)/bounds.o $(MATH_PLAN) $(MATH_REFERENCE)
	$(CXX) $^ -o $@

$(MATH)/rtc: $(MATH)/rtc.o
	$(CXX) $< -o $@ -ldl

$(MATH)/gpu-checksums: ctests/math/gpu_checksums.cu $(MATH_PLAN) $(MATH_HEADERS)
	$(NVCC) $(MATH_GPU_FLAGS) $(filter-out %.h,$^) -o $@

$(MATH)/race: benches/math.cu $(MATH_HEADERS)
	@mkdir -p $(@D)
	$(NVCC) $(MATH_GPU_FLAGS) $< -o $@

# HIPMath.cpp's driver links these.
upstream-tests: export MATH_JUDGE := $(MATH_PLAN) $(MATH_REFERENCE)
upstream-tests: $(MATH_PLAN) $(MATH_REFERENCE) $(MATH)/rtc

.PHONY: math-tests math-conformance bench-math
math-tests: $(MATH)/conformance $(MATH)/bounds $(MATH)/rtc \
    $(if $(HAS_NVIDIA),$(MATH)/gpu-checksums)
	@ctests/math/run.sh $(MATH) $(MATH_RUNNER)

math-conformance: $(MATH)/conformance $(if $(HAS_NVIDIA),$(MATH)/gpu-checksums)
	@ctests/math/compare.sh $(MATH) $(MATH_OPTIONS)

bench-math: $(MATH)/race
	@$<

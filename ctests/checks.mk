# The Rust tests and the suites that are scripts, with the programs that they need. See
# docs/maintainers/testing.md.

.PHONY: rust-tests rust-tests-gpu neon-tests fuzz-cache fuzz-rewriter kernel-tests tree-tests docs-tests \
    upstream-tests math-tests math-conformance stress-tests stress-tests-long sanitize sanitize-built \
    sanitize-kernels sanitize-gpu valgrind

# The emulated device compiles kernels with g++.
rust-tests: test-tools
	+$(RUN) $(CARGO) test $(CARGO_FLAGS)

rust-tests-gpu:
	+$(RUN) $(CARGO) test $(CARGO_FLAGS) --lib -- --ignored real_gpu

# The FFT's NEON kernels, on any processor. Cargo needs the standard library for that target.
neon-tests: export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER = aarch64-linux-gnu-gcc
neon-tests: export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER = qemu-aarch64 -L /usr/aarch64-linux-gnu
neon-tests:
	$(CARGO) test --locked --release --target aarch64-unknown-linux-gnu --target-dir $(BUILD)/aarch64 \
	    -p anyroc-butterflies

# Its instrumentation is unstable in Rust, hence the bootstrap.
FUZZ_SECONDS ?= 60
fuzz-cache: FUZZED := archive entry
fuzz-cache: DICTIONARY := headers
fuzz-rewriter: FUZZED := rewriter
fuzz-rewriter: DICTIONARY := tokens
fuzz-cache fuzz-rewriter:
	@$(CARGO) fuzz --version || { echo "Run 'cargo install cargo-fuzz'."; exit 1; }
	mkdir -p $(FUZZED:%=$(BUILD)/fuzz/%)
	cd $(BUILD)/fuzz && for reader in $(FUZZED); do \
	    RUSTC_BOOTSTRAP=1 $(CARGO) fuzz run --fuzz-dir "$(CURDIR)/fuzz" --target-dir target \
	        $$reader $$reader -- -dict="$(CURDIR)/fuzz/$(DICTIONARY).dict" \
	        -max_total_time=$(FUZZ_SECONDS) || exit; \
	done

kernel-tests: stage test-tools
	@$(RUN) ctests/kernel/checks.sh

# The tree as `make install` leaves it under a DESTDIR and a PREFIX with spaces.
tree-tests: stage test-tools
	@ctests/need.sh cmake cmake CMake
	@ctests/need.sh pkg-config pkg-config pkg-config
	@ctests/need.sh f951 gfortran gfortran
	rm -rf "$(BUILD)/tree tests"
	$(MAKE) -s install DESTDIR="$(BUILD)/tree tests" PREFIX="/opt/any roc"
	@$(RUN) ctests/tree/checks.sh "$(BUILD)/tree tests/opt/any roc"

docs-tests: stage test-tools
	@ctests/need.sh cmake cmake CMake
	+@$(RUN) ctests/docs/checks.sh

## The device mathematics, which needs only the headers. See docs/maintainers/testing.md.

MATH := $(BUILD)/math
# Without the processor's own fused multiply-add, both sides are several times slower.
MATH_CPU ?= native
MATH_FLAGS := -std=c++20 -O2 -Ictests -Iinclude
MATH_HEADERS := $(wildcard include/anyroc/*.h include/anyroc/ocml/*.h ctests/math/*.h)
CORE_MATH := $(MATH)/core-math/release/libmath_reference.a
MATH_PLAN := $(MATH)/plan.o $(MATH)/edges.o
# Draws arguments and judges results. Some checks link it to functions that they compile themselves.
export MATH_JUDGE := $(MATH_PLAN) $(MATH)/reference.o $(CORE_MATH)

$(CORE_MATH): $(wildcard ctests/math/reference/*)
	+TARGET_CPU=$(MATH_CPU) $(CARGO) build --locked --release --target-dir $(MATH)/core-math \
	    --manifest-path ctests/math/reference/Cargo.toml
	@touch $@

$(MATH)/%.o: ctests/math/%.cpp $(MATH_HEADERS) | test-tools
	@mkdir -p $(@D)
	$(CXX) $(MATH_FLAGS) -Wall -Wextra -Werror -fopenmp -march=$(MATH_CPU) -ffp-contract=fast \
	    -c $< -o $@

$(MATH)/conformance: $(MATH)/conformance.o $(MATH)/ours.o $(MATH_JUDGE)
$(MATH)/bounds: $(MATH)/bounds.o $(MATH_JUDGE)
$(MATH)/rtc: $(MATH)/rtc.o
$(MATH)/conformance $(MATH)/bounds $(MATH)/rtc:
	$(CXX) -fopenmp $^ -o $@ -ldl

$(MATH)/gpu-checksums: ctests/math/gpu_checksums.cu $(MATH_PLAN) $(MATH_HEADERS)
	$(NVCC) $(NVCCFLAGS) $(MATH_FLAGS) -Werror all-warnings $(filter-out %.h,$^) -o $@

math-tests math-conformance: $(MATH)/conformance $(if $(HAS_NVIDIA),$(MATH)/gpu-checksums)

math-conformance:
	@$(RUN) ctests/math/conformance.sh $(MATH_OPTIONS)

math-tests: $(MATH)/bounds $(MATH)/rtc
	@$(RUN) ctests/math/checks.sh

upstream-tests: stage test-tools $(MATH_JUDGE) $(MATH)/rtc
	@ctests/need.sh f951 gfortran gfortran
	@$(RUN) ctests/upstream.sh "$${UPSTREAM:?names the folder of the test files}"

## The API fuzzer, the scenarios of load and faults, and the sanitizers.
## See docs/maintainers/robustness.md.

STRESS := $(BUILD)/stress
STRESS_OBJECTS := $(patsubst ctests/stress/%.cpp,$(STRESS)/%.o,$(wildcard ctests/stress/*.cpp))
STRESS_CFLAGS := -std=gnu11 -Wall -Wextra -Werror -I$(STAGE)/rocm/include
export SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all -g1

$(STAGE)/lib/libanyroc.so: stage ;

$(STRESS)/api.inc: ctests/stress/list_api.sh ctests/stress/api.h $(STAGE)/lib/libanyroc.so
	@mkdir -p $(@D)
	@NM=$(NM) $< $(STAGE)/rocm > $@

$(STRESS_OBJECTS): $(STRESS)/%.o: ctests/stress/%.cpp | $(STRESS)/api.inc test-tools
	$(CXX) -I$(STRESS) $(CTESTS_COMPILE)

# The fuzzer finds its functions by name, so every library must stay linked.
$(STRESS)/fuzz: $(STRESS)/arguments.o
$(STRESS)/stress $(STRESS)/starve: $(STRESS)/jobs.o
$(STRESS)/fuzz $(STRESS)/stress $(STRESS)/starve: %: %.o $(BUILD)/ctests/support/device.o
	$(CXX) $^ -o $@ -L$(STAGE)/rocm/lib -pthread -ldl -Wl,--no-as-needed -lrocfft -lhipfft -lrocrand \
	    -lhiprand -lrocblas -lamdhip64 -lhiprtc -Wl,--enable-new-dtags,-rpath,'$$ORIGIN/../stage/rocm/lib'

$(STRESS)/reload: ctests/stress/reload.c | $(STRESS)/api.inc
	$(CC) $(STRESS_CFLAGS) $< -o $@ -ldl

$(STRESS)/failing_disk.so: ctests/stress/failing_disk.c | $(STRESS)/api.inc
	$(CC) $(STRESS_CFLAGS) -shared -fPIC $< -o $@

stress-tests stress-tests-long: stage $(addprefix $(STRESS)/,fuzz stress starve reload failing_disk.so)
	@$(RUN) ctests/stress/checks.sh $(if $(filter %-long,$@),long,quick)

sanitize-built: WATCH := families suites
sanitize-kernels: WATCH := kernels
sanitize-gpu: WATCH := memcheck racecheck
valgrind: WATCH := valgrind
sanitize-built sanitize-kernels sanitize-gpu valgrind: ctests-binary $(STRESS)/stress
	@$(RUN) ctests/stress/sanitize.sh $(WATCH)

# The emulator compiles with CXX too. Rust's ASan is unstable, hence the bootstrap, and with a named
# target it spares build scripts. The dev profile adds checks of overflow and of unsafe calls.
sanitize:
	RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Zsanitizer=address CARGO_BUILD_TARGET=$$(rustc --print host-tuple) \
	    $(MAKE) sanitize-built BUILD=$(BUILD)/sanitized PROFILE=dev CXX='$(CXX) $(SANITIZE)'

-include $(STRESS_OBJECTS:.o=.d)

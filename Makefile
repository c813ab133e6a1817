# docs/install.md and CONTRIBUTING.md describe the targets and variables.

PREFIX ?= /opt/anyroc
# Cargo's profile. Tests use it too, so that the dependencies are compiled once.
PROFILE := release
CARGO ?= cargo
NM ?= nm
CFLAGS ?= -O2
NVCC ?= nvcc
NVCCFLAGS ?= -arch=native
# Empty unless the machine can both build and run CUDA.
HAS_NVIDIA := $(shell command -v $(NVCC) >/dev/null && nvidia-smi -L 2>/dev/null | grep -m1 -o '^GPU')

# AMD's own ROCm, for the targets of docs/maintainers/amd.md.
ROCM_PATH ?= /opt/rocm
ROCM_LIB ?= $(ROCM_PATH)/lib
HIPCC ?= $(ROCM_PATH)/bin/hipcc
# It may bring newer C and C++ libraries than the compiler's, as conda's and Debian's do.
NEWER_LIBC := -Wl,--allow-shlib-undefined
USE_ROCM = -L"$$ROCM_LIB" -Xlinker -rpath -Xlinker "$$ROCM_LIB" -lamdhip64 $(NEWER_LIBC)

MPICC ?= mpicc
MPICXX ?= mpicxx
MPIRUN ?= mpirun
MPI := 0
$(if $(filter-out 0 1,$(MPI)),$(error MPI is "$(MPI)", which is neither 0 nor 1))

BUILD := build
STAGE := $(BUILD)/stage
CARGO_FLAGS := --locked --profile $(PROFILE) $(if $(FEATURES),--features $(FEATURES))
WARNINGS := -Wall -Wextra -Werror -pedantic
# For a program that lies in $(BUILD). Its library path is relative, so the folder can be moved.
USE_STAGE := -I$(STAGE)/rocm/include -L$(STAGE)/rocm/lib \
    -Wl,-rpath,'$$ORIGIN/stage/rocm/lib' -lrocfft -lamdhip64

# Recipes read paths from the environment, where spaces and quotes stay text.
export PREFIX MPI DESTDIR UPSTREAM CC CXX NVCC NVCCFLAGS HAS_NVIDIA ROCM_LIB

# Runs a suite of tests, and keeps its tally under the target's name.
RUN = BUILD=$(BUILD) TALLY=$(BUILD)/tallies/$@ ctests/run.sh

PRODUCT := stage install dist headers check-headers
.PHONY: all $(PRODUCT) demo test clean FORCE
.DELETE_ON_ERROR:

all: stage

# The product is made by a second make, which holds a lock, so several can run in one checkout.
ifdef HOLDS_BUILD_LOCK
include packaging/product.mk
else
$(PRODUCT):
	+@mkdir -p $(BUILD)
	+@flock --close $(BUILD)/lock $(MAKE) --no-print-directory HOLDS_BUILD_LOCK=1 $@

include ctests/gtest.mk ctests/checks.mk ctests/conformance/conformance.mk ctests/amd/amd.mk benches/bench.mk
endif

demo: stage
	$(CC) -std=c99 $(WARNINGS) $(CFLAGS) examples/fft.c -o $(BUILD)/fft $(USE_STAGE) -lm
	$(BUILD)/fft

test: rust-tests $(if $(HAS_NVIDIA),rust-tests-gpu) $(CTESTS_RUNS) kernel-tests math-tests stress-tests \
    tree-tests docs-tests
	@cd $(BUILD)/tallies && awk '{ printf "%-24s%s\n", FILENAME, $$0; passed += $$1; skipped += $$5 } \
	    END { print "In all, " passed " passed and " skipped " were skipped." }' $^

clean:
	rm -rf $(BUILD)

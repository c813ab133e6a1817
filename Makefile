# docs/install.md describes the targets and variables.

PREFIX ?= /opt/anyroc
# Cargo's profile. Tests use it too, so that the dependencies are compiled once.
PROFILE := release
CARGO ?= cargo
NM ?= nm
MPICC ?= mpicc
CFLAGS ?= -O2
NVCC ?= nvcc
NVCCFLAGS ?= -arch=native
# Empty unless the machine can both build and run CUDA.
HAS_NVIDIA := $(shell command -v $(NVCC) >/dev/null && nvidia-smi -L 2>/dev/null | grep -m1 -o '^GPU')

# AMD's own ROCm, for the targets of docs/amd.md.
ROCM_PATH ?= /opt/rocm
ROCM_LIB ?= $(ROCM_PATH)/lib
HIPCC ?= $(ROCM_PATH)/bin/hipcc
USE_ROCM = -L"$$ROCM_LIB" -Xlinker -rpath -Xlinker "$$ROCM_LIB" -lamdhip64

MPI := 0
$(if $(filter-out 0 1,$(MPI)),$(error MPI is "$(MPI)", which is neither 0 nor 1))

BUILD := build
STAGE := $(BUILD)/stage
CARGO_FLAGS := --locked --profile $(PROFILE) $(if $(FEATURES),--features $(FEATURES))
WARNINGS := -Wall -Wextra -Werror -pedantic
# For a program that lies in $(BUILD). Its library path is relative, so the folder can be moved.
USE_STAGE := -I$(BUILD)/stage/rocm/include -L$(BUILD)/stage/rocm/lib \
    -Wl,-rpath,'$$ORIGIN/stage/rocm/lib' -lrocfft -lamdhip64

# Recipes read paths from the environment, where spaces and quotes stay text.
export PREFIX MPI DESTDIR UPSTREAM CC CXX NVCC NVCCFLAGS HAS_NVIDIA ROCM_LIB

.PHONY: all stage install dist demo test test-tools rust-tests upstream-tests headers \
    check-headers clean FORCE
.DELETE_ON_ERROR:

all: stage

include packaging/libraries.mk
include ctests/tests.mk
include ctests/blas/tests.mk
include ctests/kernel/tests.mk
include ctests/math/tests.mk
include ctests/distributed/tests.mk
include ctests/stress/tests.mk
include ctests/amd/tests.mk
include ctests/tree/tests.mk
include ctests/conformance/conformance.mk
include benches/bench.mk
include fuzz/fuzz.mk

stage install dist: $(if $(filter 1,$(MPI)),$(MPI_ADAPTER))

stage: $(THIN) $(LIB)/packages
	@packaging/install.sh $(LIB) $(BUILD)/stage

install: $(THIN) $(LIB)/packages
	packaging/install.sh $(LIB) "$$DESTDIR$${PREFIX:?}"

# From a new tree, since the staged one may hold files that an older build left.
dist: $(THIN) $(LIB)/packages
	@rm -rf $(BUILD)/dist-tree
	@packaging/install.sh $(LIB) $(BUILD)/dist-tree
	@packaging/dist.sh $(BUILD)/dist-tree $(BUILD)/dist

demo: stage
	$(CC) -std=c99 $(WARNINGS) $(CFLAGS) examples/fft.c -o $(BUILD)/fft $(USE_STAGE) -lm
	$(BUILD)/fft

test: rust-tests ctests kernel-tests math-tests stress-tests tree-tests

test-tools:
	@packaging/test-tools.sh
	@packaging/test-tools.sh blas/libblas.a libblas-dev "the reference BLAS"
	@packaging/test-tools.sh lapack/liblapack.a liblapack-dev "the reference LAPACK"

# The emulated device compiles kernels with g++.
rust-tests: test-tools
	+$(CARGO) test $(CARGO_FLAGS)

upstream-tests: stage test-tools
	@ctests/upstream.sh "$${UPSTREAM:?names the folder of the test files}" $(BUILD)/upstream \
	    $(USE_STAGE) -lrocrand

# An unchanged header keeps its date, or all that includes it would be built again.
headers: $(LIB)/libanyroc.so
	@cd $(BUILD)/generated && find include -type f -exec install -CD -m 644 {} "$(CURDIR)/{}" \;

check-headers: $(LIB)/libanyroc.so
	@cd $(BUILD)/generated && find include -type f | while read -r header; do \
	    diff -u "$(CURDIR)/$$header" "$$header" || { echo "Stale: run 'make headers'."; exit 1; }; \
	done

clean:
	rm -rf $(BUILD)

# The gtest suites, built against the staged tree alone: on each device, and on MPI ranks.
# See docs/maintainers/testing.md.

CTESTS_RUNS := ctests-cpu ctests-emulated-amd ctests-emulated-nvidia ctests-general ctests-gpu
.PHONY: test-tools ctests ctests-binary $(CTESTS_RUNS) ctests-emulated \
    mpi-stage ctests-mpi demo-mpi

CTESTS := $(BUILD)/ctests/ctests$(if $(ONLY),-only)
CTESTS_FOLDERS := support fft hip hipfft hipfftw distributed blas rand rand_kernel guest
CTESTS_HARNESS := $(filter-out %_test.cpp,$(wildcard $(CTESTS_FOLDERS:%=ctests/%/*.cpp)))
# ONLY names folders and files, as in ONLY="hip fft/graph".
CTESTS_TESTS := $(foreach part,$(or $(ONLY),$(CTESTS_FOLDERS)), \
    $(wildcard ctests/$(part)/*_test.cpp ctests/$(part)_test.cpp))
CTESTS_OBJECTS := $(patsubst %.cpp,$(BUILD)/%.o,$(sort $(CTESTS_HARNESS) $(CTESTS_TESTS)))
CTESTS_COMPILE = -std=c++20 -Wall -Wextra -Werror -MMD -MP -Ictests -I$(STAGE)/rocm/include -c $< -o $@
# BLAS and LAPACK by their folders, since the plain names lead to whichever the system prefers.
CTESTS_LIBS := -l:libgtest.a -pthread -ldl -lrocfft -lhipfft -lrocrand -lhiprand -lrocblas \
    -l:lapack/liblapack.a -l:blas/libblas.a -l:libfftw3.a -l:libfftw3f.a
RUN_CTESTS = ANYROC_CACHE_DIR="$$PWD/$(BUILD)/kernel-cache" $(RUN)

test-tools:
	@ctests/need.sh gtest/gtest.h libgtest-dev GoogleTest
	@ctests/need.sh blas/libblas.a libblas-dev "the reference BLAS"
	@ctests/need.sh lapack/liblapack.a liblapack-dev "the reference LAPACK"
	@ctests/need.sh fftw3.h libfftw3-dev FFTW

# The reference and the harness do the arithmetic. Test bodies only take time to compile.
$(CTESTS_OBJECTS): CTESTS_OPTIMISE = $(if $(filter %_test.o,$@),-O0,-O2 -fcx-limited-range)
$(BUILD)/ctests/fft/huge_test.o: CTESTS_OPTIMISE = -O2 -fcx-limited-range
$(BUILD)/ctests/rand/tables.o: $(wildcard ctests/rand/*.tsv)

$(CTESTS_OBJECTS): $(BUILD)/%.o: %.cpp | stage test-tools
	@mkdir -p $(@D)
	$(CXX) $(CTESTS_OPTIMISE) $(CTESTS_COMPILE)

# With gtest inside it and a relative run path, the binary travels with the staged tree.
$(CTESTS): $(CTESTS_OBJECTS) $(if $(ONLY),FORCE)
	$(CXX) $(CTESTS_OBJECTS) -o $@ -L$(STAGE)/rocm/lib $(CTESTS_LIBS) -lamdhip64 -lhiprtc \
	    -Wl,--enable-new-dtags,-rpath,'$$ORIGIN/../stage/rocm/lib'

ctests-binary: stage $(CTESTS)

ctests: $(CTESTS_RUNS)
ctests-emulated: ctests-emulated-amd ctests-emulated-nvidia
$(CTESTS_RUNS): ctests-binary

ctests-cpu:
	ANYROC_DEVICE=cpu $(RUN_CTESTS) $(CTESTS) $(CTESTS_FLAGS)

ctests-emulated-amd:
	ANYROC_DEVICE=emulated ANYROC_EMULATE=amd $(RUN_CTESTS) $(CTESTS) $(CTESTS_FLAGS)

# Each flavour has time only for a sample, so each draws another.
ctests-emulated-nvidia:
	ANYROC_DEVICE=emulated ANYROC_EMULATE=nvidia $(RUN_CTESTS) $(CTESTS) --seed=2 $(CTESTS_FLAGS)

# With nothing to compile, there is time for more random problems.
ctests-general:
	ANYROC_DEVICE=$(if $(HAS_NVIDIA),nvidia,emulated) ANYROC_FFT_KERNELS=general $(RUN_CTESTS) $(CTESTS) \
	    --gtest_filter='Accuracy.*:FftGraph.*:Scale.*:SharedSides.*' --seed=3 --random-cases=100 $(CTESTS_FLAGS)

ctests-gpu:
	ANYROC_DEVICE=auto $(RUN_CTESTS) $(CTESTS) --only-on-gpu $(CTESTS_FLAGS)

## On MPI ranks, with a tree of their own that is installed with MPI=1.
## See docs/maintainers/testing.md.

RANKS ?= 1 2 3 4 8
WITH_MPI := $(BUILD)/mpi
# Ranks stay on this machine, in shared memory, however few its cores. One that hangs fails.
# MPIs other than Open MPI ignore all but the timeout.
ON_RANKS := env MPIEXEC_TIMEOUT=600 OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader \
    OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_rmaps_base_oversubscribe=1 \
    PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe \
    OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 $(MPIRUN) -n
# Without MPI's old C++ bindings, which do not compile cleanly.
MPI_COMPILER := $(MPICXX) -DOMPI_SKIP_MPICXX -DMPICH_SKIP_MPICXX
MPI_TESTS := $(patsubst %.cpp,$(BUILD)/%.o,$(wildcard ctests/distributed/mpi/*.cpp))
MPI_HARNESS := $(patsubst %.cpp,$(BUILD)/%.o,$(filter-out %/main.cpp %/cuda.cpp %/check.cpp, \
    $(filter ctests/support/% ctests/fft/% ctests/distributed/%,$(CTESTS_HARNESS))))

# `make install MPI=1` uses the MPI that is there. Only this target installs one.
mpi-stage: stage
	@command -v $(MPICC) >/dev/null || ctests/need.sh libmpi.so libopenmpi-dev "Open MPI"
	@$(MAKE) -s install MPI=1 DESTDIR= PREFIX=$(WITH_MPI)/stage

$(MPI_TESTS): $(BUILD)/%.o: %.cpp | mpi-stage test-tools
	@mkdir -p $(@D)
	$(MPI_COMPILER) -I$(WITH_MPI)/stage/rocm/include $(CTESTS_COMPILE)

$(WITH_MPI)/ctests: $(MPI_TESTS) $(MPI_HARNESS) | mpi-stage
	$(MPICXX) $^ -o $@ -l:libgtest.a -pthread $(USE_STAGE) -lhipfft -lhiprtc

# The emulated device's messages go through pinned memory, as most GPUs' do.
ctests-mpi: $(WITH_MPI)/ctests
	for ranks in $(RANKS); do $(RUN_CTESTS) $(ON_RANKS) $$ranks $< $(CTESTS_FLAGS) || exit; done
	ANYROC_DEVICE=cpu ANYROC_DEVICE_COUNT=2 ANYROC_MPI_BUFFERS=pinned \
	    $(RUN_CTESTS) $(ON_RANKS) 2 $< $(CTESTS_FLAGS)
	ANYROC_DEVICE=emulated $(RUN_CTESTS) $(ON_RANKS) 2 $< $(CTESTS_FLAGS)

demo-mpi: mpi-stage
	$(MPICC) -std=c99 $(WARNINGS) $(CFLAGS) examples/distributed.c -o $(WITH_MPI)/distributed \
	    $(USE_STAGE) -lm
	$(ON_RANKS) 4 $(WITH_MPI)/distributed

-include $(CTESTS_OBJECTS:.o=.d) $(MPI_TESTS:.o=.d)

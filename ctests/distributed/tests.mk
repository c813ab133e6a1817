# The tests, example and race that use MPI. They run on a tree of their own, installed with MPI=1.

MPICXX ?= mpicxx
MPIRUN ?= mpirun
RANKS ?= 1 2 3 4 8

WITH_MPI := $(BUILD)/mpi
# Ranks stay on this machine, in shared memory, however few its cores. One that hangs fails.
# MPIs other than Open MPI ignore all but the timeout.
ON_RANKS := MPIEXEC_TIMEOUT=600 OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader \
    OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_rmaps_base_oversubscribe=1 \
    PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe \
    OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 $(MPIRUN) -n
# Without MPI's old C++ bindings, which do not compile cleanly.
MPI_COMPILE := $(MPICXX) -std=c++20 -DOMPI_SKIP_MPICXX -DMPICH_SKIP_MPICXX -Wall -Wextra -Werror \
    -I$(STAGE)/rocm/include

MPI_TESTS := $(patsubst %.cpp,$(BUILD)/%.o,$(wildcard ctests/distributed/mpi/*.cpp))
MPI_HARNESS := $(filter-out %_test.o %/main.o %/cuda.o %/check.o,$(filter \
    $(addprefix $(BUILD)/ctests/,support/% fft/% distributed/%),$(CTESTS_OBJECTS)))

.PHONY: mpi-tools mpi-stage ctests-mpi demo-mpi bench-mpi
mpi-tools:
	@command -v $(MPICC) >/dev/null || packaging/test-tools.sh libmpi.so libopenmpi-dev "Open MPI"

# `make install MPI=1` uses the MPI that is there. Only these targets install one.
mpi-stage: stage mpi-tools
	@$(MAKE) --no-print-directory $(MPI_ADAPTER)
	@MPI=1 packaging/install.sh $(LIB) $(WITH_MPI)/stage

$(MPI_TESTS): $(BUILD)/%.o: %.cpp | mpi-stage test-tools
	@mkdir -p $(@D)
	$(MPI_COMPILE) -MMD -MP -Ictests -c $< -o $@

$(WITH_MPI)/ctests: $(MPI_TESTS) $(MPI_HARNESS) | mpi-stage
	$(MPICXX) $^ -o $@ -l:libgtest.a -pthread $(USE_STAGE)

# The emulated device's messages go through pinned memory, as most GPUs' do.
ctests-mpi: export ANYROC_CACHE_DIR := $(CURDIR)/$(BUILD)/kernel-cache
ctests-mpi: $(WITH_MPI)/ctests
	for ranks in $(RANKS); do $(ON_RANKS) $$ranks $< $(CTESTS_FLAGS) || exit; done
	ANYROC_DEVICE=cpu ANYROC_DEVICE_COUNT=2 ANYROC_MPI_BUFFERS=pinned $(ON_RANKS) 2 $< $(CTESTS_FLAGS)
	ANYROC_DEVICE=emulated $(ON_RANKS) 2 $< $(CTESTS_FLAGS)

demo-mpi: mpi-stage
	$(MPICC) -std=c99 $(WARNINGS) $(CFLAGS) examples/distributed.c -o $(WITH_MPI)/distributed \
	    $(USE_STAGE) -lm
	$(ON_RANKS) 4 $(WITH_MPI)/distributed

$(WITH_MPI)/race-mpi: benches/mpi/fft.cpp | mpi-stage
	@packaging/test-tools.sh libfftw3_mpi.so libfftw3-mpi-dev FFTW-MPI
	$(MPI_COMPILE) -O2 $< -o $@ $(USE_STAGE) -lfftw3_mpi -lfftw3

bench-mpi: $(WITH_MPI)/race-mpi
	ANYROC_DEVICE=cpu ANYROC_THREADS=1 $(ON_RANKS) 2 $< $(LENGTHS)

-include $(MPI_TESTS:.o=.d)

# The races against the peers. See docs/performance.md.

.PHONY: bench bench-gpu bench-callbacks bench-amd bench-cpu bench-cpu-rand bench-rot bench-kernels bench-math \
    bench-runtime bench-shapes bench-mpi bench-python check-race-faults fftw peers

CUDA_LIBS ?= -lcufft -lcurand -lcublas
KERNEL_RACE_FLAGS ?= -O2
# Where the CPU's peers are built and kept. If it is empty, the system's FFTW is the only one.
PEERS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/anyroc-peers
MKL_VERSION := 2025.2.0
# Any library that exports MKL's DFTI and VSL functions.
MKL ?= $(if $(and $(PEERS),$(filter x86_64,$(shell uname -m))),$(PEERS)/lib/libmkl_rt.so.2)
export MATCH PEERS MKL

RACE := $(BUILD)/bench
RACE_FLAGS := -std=c++20 -O2 -Ibenches
race_objects = $(patsubst benches/%,$(RACE)/objects/%.o,$(wildcard $(1:%=benches/%/*.c*)))
HARNESS := $(call race_objects,harness)

# $(call race,NAME,COMMAND) writes NAME.tsv and its report. Status 1 means that some case failed, and
# the report should say which.
race = $(2) >$(RACE)/$(1).tsv; status=$$?; \
    [ $$status -le 1 ] && python3 benches/report.py $(RACE)/$(1).tsv && exit $$status
OURS := --lib $(STAGE)/rocm/lib --match "$$MATCH"

bench:
	+@[ -n "$$MATCH" ] || $(MAKE) --no-print-directory bench-kernels
	+@$(MAKE) --no-print-directory bench-$(if $(HAS_NVIDIA),gpu,cpu)
	+@[ -n "$$MATCH" ] || [ -z "$$HAS_NVIDIA" ] || $(MAKE) --no-print-directory bench-shapes
	+@[ -n "$$MATCH" ] || [ -z "$$HAS_NVIDIA" ] || $(MAKE) --no-print-directory bench-callbacks

$(call race_objects,harness race cpu rand shapes): $(RACE)/objects/%.o: benches/%
	@mkdir -p $(@D)
	$(CXX) $(RACE_FLAGS) -fopenmp -MMD -MP -Iinclude $(WARNINGS) -c $< -o $@

FRAMEWORK ?= torch
bench-python: stage
	@python3 benches/frameworks.py $(FRAMEWORK) --anyroc $(STAGE)/bin/anyroc

## A file of cases, on a GPU or the CPU.

bench-gpu bench-amd: CASES ?= benches/cases.tsv
bench-cpu: CASES ?= benches/cpu/cases.tsv
bench-cpu bench-gpu bench-amd: export RACE_CASES = $(CASES)

bench-gpu bench-amd: bench-%: stage $(RACE)/race-%
	@$(call race,$*,$(RACE)/race-$* "$$RACE_CASES" $(OURS))

bench-callbacks: stage $(RACE)/race-gpu
	@$(call race,callbacks,$(RACE)/race-gpu benches/callbacks.tsv $(OURS))

bench-cpu: stage $(RACE)/race-cpu peers
	@[ -n "$$ANYROC_THREADS" ] || \
	    { $(call race,cpu-one-thread,ANYROC_THREADS=1 $(RACE)/race-cpu "$$RACE_CASES" $(OURS)); }
	@$(call race,cpu,$(RACE)/race-cpu "$$RACE_CASES" $(OURS))
	+@[ -n "$$MATCH" ] || $(MAKE) --no-print-directory bench-cpu-rand

# The report has to name an MKL that cannot plan, and one that gives another result.
check-race-faults: stage $(RACE)/race-cpu
	$(CC) $(WARNINGS) -shared -fPIC benches/faulty_mkl.c -o $(RACE)/faulty_mkl.so
	@$(call race,faults,PEERS= MKL=$(RACE)/faulty_mkl.so $(RACE)/race-cpu benches/cpu/short.tsv \
	    --lib $(STAGE)/rocm/lib --match up-to-32)
	grep -q 'c2c-f64-16-b1.*DftiCreateDescriptor' $(RACE)/faults.md
	grep -q 'c2c-f32-8-b1.*disagrees with FFTW' $(RACE)/faults.md

peers:
	+@[ -z "$$PEERS" ] || benches/cpu/peers.sh "$$PEERS" $(MKL_VERSION)

fftw:
	@ctests/need.sh fftw3.h libfftw3-dev FFTW

$(call race_objects,cpu): | fftw

$(RACE)/race-cpu: $(HARNESS) $(call race_objects,race cpu)
	$(CXX) $^ -o $@ -pthread -ldl

$(call race_objects,gpu gpu/nvidia): $(RACE)/objects/%.o: benches/%
	@mkdir -p $(@D)
	$(NVCC) $(NVCCFLAGS) $(RACE_FLAGS) -MMD -MP -Iinclude -Werror all-warnings \
	    -Xcompiler -Wall,-Wextra,-Werror -c $< -o $@

$(RACE)/race-gpu: $(HARNESS) $(call race_objects,race gpu gpu/nvidia)
	$(NVCC) $(NVCCFLAGS) $^ -o $@ $(CUDA_LIBS) -lpthread -ldl

# The staged include/ has no HIP headers, so AMD's are used. A newer hipcc may warn of more.
AMD_OBJECTS := $(patsubst $(RACE)/objects/%,$(RACE)/amd/%,$(call race_objects,gpu gpu/amd))
$(AMD_OBJECTS): $(RACE)/amd/%.o: benches/% | stage
	@mkdir -p $(@D)
	$(HIPCC) $(RACE_FLAGS) -MMD -MP -DRACE_ON_AMD -I$(STAGE)/include -fPIC -c $< -o $@

$(RACE)/race-amd: $(HARNESS) $(call race_objects,race) $(AMD_OBJECTS)
	$(CXX) $^ -o $@ $(USE_ROCM) -pthread -ldl

## Programs that meet many shapes. Without an NVIDIA GPU there is no peer.

CUDA_LIB ?= $(dir $(realpath $(shell command -v $(NVCC))))../lib64

bench-shapes: stage $(RACE)/race-shapes
	@$(call race,shapes,$(RACE)/race-shapes $(OURS) --count "$(SHAPES)" \
	    $(if $(HAS_NVIDIA),--cuda "$(CUDA_LIB)"))

$(RACE)/race-shapes: $(HARNESS) $(call race_objects,shapes)
	$(CXX) $^ -o $@ -ldl

## Random numbers on the CPU, against AMD's host generators and MKL. See docs/performance.md.

# AMD's library needs the loader and the C and C++ libraries that it was packaged with.
DEBIAN_LIB = $(DEBIAN)/usr/lib/$$(uname -m)-linux-gnu
RACE_RAND = $(if $(PEERS),$(DEBIAN_LIB)/ld-linux* --library-path $(DEBIAN_LIB)) $(RACE)/race-rand $(OURS) \
    $(if $(PEERS),--amd $(DEBIAN_LIB)/librocrand.so.1) --mkl "$$MKL"

bench-cpu-rand: stage $(RACE)/race-rand peers $(if $(PEERS),$(DEBIAN)/complete)
	@[ -n "$$ANYROC_THREADS" ] || { $(call race,rand-one-thread,ANYROC_THREADS=1 $(RACE_RAND)); }
	@$(call race,rand,$(RACE_RAND))

# MKL's generators alone, small enough to carry to a machine that cannot install MKL.
VSL_CALLS := vslNewStream vslSkipAheadStream vslDeleteStream \
    vsRngUniform vdRngUniform vsRngGaussian vdRngGaussian
$(RACE)/mkl-vsl.so:
	python3 -m pip install -q --prefix $@.parts --ignore-installed --no-deps mkl-static==$(MKL_VERSION)
	$(CC) -shared -s -o $@ $(VSL_CALLS:%=-u %) -Wl,--start-group \
	    $$(find $@.parts -regex '.*libmkl_\(intel_lp64\|sequential\|core\).a') -Wl,--end-group -lm
	rm -r $@.parts

# It exports the HIP calls that AMD's library is to use.
$(RACE)/race-rand: $(HARNESS) $(call race_objects,rand)
	$(CXX) -fopenmp -rdynamic $^ -o $@ -ldl

## The races of one file each. They are compiled at every run, against the tree as it is.

ON_STAGE = $(HARNESS) -o $(RACE)/$@ -I$(STAGE)/rocm/include -L$(STAGE)/rocm/lib -lamdhip64
race_on_stage = $(call race,$(@:bench-%=%),$(1) \
    LD_LIBRARY_PATH=$(STAGE)/rocm/lib$${LD_LIBRARY_PATH:+:$$LD_LIBRARY_PATH} $(RACE)/$@ $(2))

bench-rot: stage $(HARNESS)
	@[ -n "$$OPENBLAS" ] || ctests/need.sh libopenblas.so libopenblas-dev OpenBLAS
	$(CXX) $(RACE_FLAGS) $(WARNINGS) benches/cpu_rot.cpp $(ON_STAGE) -lrocblas -ldl
	@$(call race_on_stage,ANYROC_DEVICE=cpu,--match "$$MATCH")

bench-kernels: stage $(HARNESS) test-tools
	$(CXX) $(filter-out -O2,$(RACE_FLAGS)) $(KERNEL_RACE_FLAGS) -fopenmp $(WARNINGS) \
	    benches/cpu_kernels.cpp $(ON_STAGE)
	@$(call race_on_stage,ANYROC_DEVICE=cpu)

bench-runtime: stage $(HARNESS)
	$(NVCC) $(NVCCFLAGS) $(RACE_FLAGS) benches/runtime_latency.cu $(ON_STAGE) -lhiprtc
	@$(call race_on_stage)

bench-math: $(HARNESS)
	$(NVCC) $(NVCCFLAGS) $(MATH_FLAGS) -Ibenches -Werror all-warnings benches/math.cu $^ -o $(RACE)/$@
	@$(call race,math,$(RACE)/$@)

bench-mpi: mpi-stage $(HARNESS)
	@ctests/need.sh libfftw3_mpi.so libfftw3-mpi-dev FFTW-MPI
	$(MPI_COMPILER) $(RACE_FLAGS) -Wall -Wextra -Werror benches/mpi/fft.cpp $(HARNESS) \
	    -o $(WITH_MPI)/$@ $(USE_STAGE) -lfftw3_mpi -lfftw3
	@$(call race,mpi,ANYROC_DEVICE=cpu ANYROC_THREADS=1 $(ON_RANKS) 2 $(WITH_MPI)/$@ $(LENGTHS))

-include $(wildcard $(RACE)/*/*/*.d $(RACE)/*/gpu/*/*.d)

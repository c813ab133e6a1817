# The race against the peers. See docs/performance.md.

CUDA_LIBS ?= -lcufft -lcurand -lcublas
bench-gpu bench-amd: CASES ?= benches/cases.tsv
bench-cpu: CASES ?= benches/cpu/cases.tsv
# Where the CPU's peers are built and kept. If it is empty, the system's FFTW is the only one.
PEERS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/anyroc-peers
export MATCH PEERS
bench-cpu bench-gpu bench-amd: export RACE_CASES = $(CASES)

RACE := $(BUILD)/bench
RACE_FLAGS := -std=c++17 -O2 -MMD -MP -Ibenches
race_objects = $(patsubst benches/%,$(RACE)/objects/%.o,$(wildcard benches/$(1)/*.c*))

.PHONY: bench bench-cpu bench-gpu bench-amd fftw peers
bench:
	+@[ -n "$$MATCH" ] || $(MAKE) --no-print-directory bench-kernels
	+@$(MAKE) --no-print-directory bench-$(if $(HAS_NVIDIA),gpu,cpu)

# Status 1 means that some case failed, and the report should say which.
race = $(RACE)/race-$(1) "$$RACE_CASES" --lib $(BUILD)/stage/rocm/lib --match "$$MATCH" \
    >$(RACE)/$(2).tsv; status=$$?; \
    [ $$status -le 1 ] && python3 benches/report.py $(RACE)/$(2).tsv && exit $$status

bench-gpu: stage $(RACE)/race-gpu
	@$(call race,gpu,gpu)

bench-amd: stage $(RACE)/race-amd
	@$(call race,amd,amd)

bench-cpu: stage $(RACE)/race-cpu peers
	@[ -n "$$ANYROC_THREADS" ] || { ANYROC_THREADS=1 $(call race,cpu,cpu-one-thread); }
	@$(call race,cpu,cpu)
	+@[ -n "$$MATCH" ] || $(MAKE) --no-print-directory bench-cpu-rand

include benches/rand/rand.mk

peers:
	+@[ -z "$$PEERS" ] || benches/cpu/peers.sh "$$PEERS"

# What our HIP runtime adds to CUDA's own calls. See docs/hip-runtime.md.
.PHONY: bench-runtime
bench-runtime: stage
	$(NVCC) $(NVCCFLAGS) -std=c++17 -O2 benches/runtime_latency.cu -o $(BUILD)/runtime-latency \
	    -I$(STAGE)/rocm/include -L$(STAGE)/rocm/lib -lamdhip64 -lhiprtc
	LD_LIBRARY_PATH=$(STAGE)/rocm/lib $(BUILD)/runtime-latency

fftw:
	@packaging/test-tools.sh fftw3.h libfftw3-dev FFTW

$(call race_objects,cpu): | fftw

$(call race_objects,race) $(call race_objects,cpu): $(RACE)/objects/%.o: benches/%
	@mkdir -p $(@D)
	$(CXX) $(RACE_FLAGS) -Iinclude $(WARNINGS) -c $< -o $@

NVIDIA_OBJECTS := $(call race_objects,gpu) $(call race_objects,gpu/nvidia)
$(NVIDIA_OBJECTS): $(RACE)/objects/%.o: benches/%
	@mkdir -p $(@D)
	$(NVCC) $(NVCCFLAGS) $(RACE_FLAGS) -Iinclude -Werror all-warnings \
	    -Xcompiler -Wall,-Wextra,-Werror -c $< -o $@

$(RACE)/race-cpu: $(call race_objects,race) $(call race_objects,cpu)
	$(CXX) $^ -o $@ -pthread -ldl

$(RACE)/race-gpu: $(call race_objects,race) $(NVIDIA_OBJECTS)
	$(NVCC) $(NVCCFLAGS) $^ -o $@ $(CUDA_LIBS) -lpthread -ldl

# The staged include/ has no HIP headers, so AMD's are used. A newer hipcc may warn of more.
AMD_OBJECTS := $(patsubst benches/%,$(RACE)/amd/%.o,$(wildcard benches/gpu/*.c* benches/gpu/amd/*.cpp))
$(AMD_OBJECTS): $(RACE)/amd/%.o: benches/% | stage
	@mkdir -p $(@D)
	$(HIPCC) $(RACE_FLAGS) -DRACE_ON_AMD -I$(STAGE)/include -fPIC -c $< -o $@

$(RACE)/race-amd: $(call race_objects,race) $(AMD_OBJECTS)
	$(CXX) $^ -o $@ $(USE_ROCM) -pthread -ldl

-include $(wildcard $(RACE)/*/*/*.d $(RACE)/*/gpu/*/*.d)

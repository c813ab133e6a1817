# The race against the peers. See docs/performance.md.

CUDA_LIBS ?= -lcufft -lcurand -lcublas
CASES ?= benches/cases.tsv
export CASES MATCH

RACE := $(BUILD)/bench
RACE_FLAGS := -std=c++17 -O2 -MMD -MP -Ibenches -Iinclude
race_objects = $(patsubst benches/%,$(RACE)/objects/%.o,$(wildcard benches/$(1)/*.c*))

.PHONY: bench bench-cpu bench-gpu fftw
bench:
	+@[ -n "$$MATCH" ] || $(MAKE) --no-print-directory bench-kernels
	+@$(MAKE) --no-print-directory bench-$(if $(HAS_NVIDIA),gpu,cpu)

# Status 1 means that some case failed, and the report should say which.
bench-cpu bench-gpu: bench-%: stage $(RACE)/race-%
	@$(RACE)/race-$* "$$CASES" --lib $(BUILD)/stage/rocm/lib --match "$$MATCH" >$(RACE)/$*.tsv; \
	    status=$$?; [ $$status -le 1 ] && python3 benches/report.py $(RACE)/$*.tsv && exit $$status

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
	$(CXX) $(RACE_FLAGS) $(WARNINGS) -c $< -o $@

$(call race_objects,gpu): $(RACE)/objects/%.o: benches/%
	@mkdir -p $(@D)
	$(NVCC) $(NVCCFLAGS) $(RACE_FLAGS) -Werror all-warnings -Xcompiler -Wall,-Wextra,-Werror \
	    -c $< -o $@

$(RACE)/race-cpu: $(call race_objects,race) $(call race_objects,cpu)
	$(CXX) $^ -o $@ -lfftw3_threads -lfftw3f_threads -lfftw3 -lfftw3f -pthread -ldl

$(RACE)/race-gpu: $(call race_objects,race) $(call race_objects,gpu)
	$(NVCC) $(NVCCFLAGS) $^ -o $@ $(CUDA_LIBS) -lpthread -ldl

-include $(wildcard $(RACE)/objects/*/*.d)

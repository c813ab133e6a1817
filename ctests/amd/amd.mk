# The tests of the AMD path: on a GPU, and on a simulated one. See docs/maintainers/amd.md.

.PHONY: ctests-amd amd-report simulator simulated-ctests simulated-tests simulated-tests-long \
    amd-counts

## On a GPU, under the ROCm that is installed.

AMD_TESTS := $(patsubst %.cpp,$(BUILD)/%.o,$(wildcard ctests/amd/*_test.cpp))
# Without the tests of our own HIP runtime and hiprtc.
ON_ROCM_OBJECTS := $(AMD_TESTS) \
    $(filter-out $(BUILD)/ctests/hip/% %/guest/signal_test.o,$(CTESTS_OBJECTS))
# An RPATH comes before LD_LIBRARY_PATH, which often leads to AMD's libraries of the same names as ours.
LINK_ON_ROCM = $(CXX) $(ON_ROCM_OBJECTS) -L$(STAGE)/lib -L$(STAGE)/blas/lib $(CTESTS_LIBS) \
    -Wl,--disable-new-dtags,-rpath,'$$ORIGIN/../stage/lib:$$ORIGIN/../stage/blas/lib'

$(AMD_TESTS): $(BUILD)/%.o: %.cpp | stage test-tools
	@mkdir -p $(@D)
	$(CXX) $(CTESTS_COMPILE)

ctests-amd: stage $(ON_ROCM_OBJECTS)
	$(LINK_ON_ROCM) -o $(CTESTS)-on-rocm $(USE_ROCM) -lhiprtc
	ANYROC_DEVICE=amd $(RUN) $(CTESTS)-on-rocm $(CTESTS_FLAGS)

# The report grows as the checks run, so one that hangs or crashes still leaves its last words.
amd-report: stage
	+@MAKE='$(MAKE)' bash -o pipefail -c \
	    '$(RUN) ctests/amd/report.sh 2>&1 | tee $(BUILD)/amd-report.txt'

## On the simulator, under Debian's ROCm.

SIMULATOR := $(BUILD)/simulator
ROCM_7 := $(DEBIAN_RELEASES)/7.2
ROCM_7_LIB := $(ROCM_7)/usr/lib/$(shell uname -m)-linux-gnu
export BUILD DEBIAN_RELEASES

SIMULATOR_SOURCES := $(wildcard ctests/amd/simulator/*.cpp ctests/amd/simulator/*/*.cpp)
SIMULATOR_OBJECTS := $(SIMULATOR_SOURCES:ctests/amd/simulator/%.cpp=$(SIMULATOR)/%.o)

simulator: $(SIMULATOR)/libhsa-runtime64.so.1

# Only these two of Debian's headers, since the rest are for another C library.
$(SIMULATOR)/include: | $(ROCM_7)/complete
	@mkdir -p $@
	ln -s $(abspath $(ROCM_7))/usr/include/hsa $(abspath $(ROCM_7))/usr/include/amd_comgr $@

# The instructions' loops over lanes must vectorise, and round only where the GPU does.
$(SIMULATOR)/isa/%.o $(SIMULATOR)/launch.o: SIMULATOR_OPTIMISE := -O2 -march=native \
    -ffp-contract=off -fno-math-errno -fno-trapping-math -fno-semantic-interposition

$(SIMULATOR_OBJECTS): $(SIMULATOR)/%.o: ctests/amd/simulator/%.cpp | $(SIMULATOR)/include
	@mkdir -p $(@D)
	$(CXX) -std=c++20 $(SIMULATOR_OPTIMISE) -Wall -Wextra -Werror -fPIC -fno-strict-aliasing -MMD -MP \
	    -Ictests/amd/simulator -isystem $(SIMULATOR)/include -c $< -o $@

$(SIMULATOR)/libhsa-runtime64.so.1: $(SIMULATOR_OBJECTS) ctests/amd/simulator/hsa/exports.map
	$(CXX) -shared $(SIMULATOR_OBJECTS) -o $@ -pthread -ldl \
	    -Wl,-z,defs,-soname,$(@F),--version-script=$(lastword $^)

$(SIMULATOR)/ctests: $(ON_ROCM_OBJECTS) | simulator
	$(LINK_ON_ROCM) -o $@ $(ROCM_7_LIB)/libamdhip64.so $(ROCM_7_LIB)/libhiprtc.so $(NEWER_LIBC)

simulated-ctests: stage $(SIMULATOR)/ctests

simulated-tests-long: $(DEBIAN_RELEASES)/6.4/complete $(DEBIAN_RELEASES)/rocblas/7.2/complete
simulated-tests simulated-tests-long: simulated-ctests
	+@MAKE='$(MAKE)' $(RUN) ctests/amd/checks.sh $(if $(filter %-long,$@),long,quick)

$(DEBIAN_RELEASES)/rocblas/7.2/complete:
	ctests/conformance/debian.sh $(DEBIAN_RELEASES)/rocblas 7.2 librocblas5

amd-counts: stage simulator
	python3 ctests/amd/counts/compare.py $(if $(CASES),--cases $(CASES)) --match "$$MATCH" $(COUNTS_FLAGS)

-include $(AMD_TESTS:.o=.d) $(SIMULATOR_OBJECTS:.o=.d)

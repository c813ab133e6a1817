# The evidence for the AMD path. See docs/amd.md.

STAND_IN := $(BUILD)/stand-in

.PHONY: stand-in ctests-stand-in
stand-in: stage
	@ctests/stress/stand_in.sh $(STAGE) $(STAND_IN)

ctests-stand-in: ctests-binary stand-in
	LD_LIBRARY_PATH="$$PWD/$(STAND_IN)/hip/lib$${LD_LIBRARY_PATH:+:$$LD_LIBRARY_PATH}" \
	    ANYROC_DEVICE=amd ANYROC_BEHIND=$(if $(HAS_NVIDIA),nvidia,emulated) \
	    $(CTESTS_RUN) $(CTESTS_FLAGS)

.PHONY: bitcode-tests
bitcode-tests: ctests-binary
	@ctests/amd/bitcode.sh $(CTESTS)

# The libraries' suites, over AMD's runtime. An RPATH comes before LD_LIBRARY_PATH, which on such a
# machine often leads to AMD's libraries of the same names as ours.
CTESTS_ON_ROCM := $(BUILD)/ctests/ctests-on-rocm
$(CTESTS_ON_ROCM): $(filter-out $(BUILD)/ctests/hip/%,$(CTESTS_OBJECTS)) FORCE
	$(CXX) $(filter %.o,$^) -o $@ -l:libgtest.a -pthread -ldl $(REFERENCE_BLAS) \
	    -Wl,--disable-new-dtags,-rpath,'$$ORIGIN/../stage/lib:$$ORIGIN/../stage/blas/lib' \
	    -L$(STAGE)/lib -L$(STAGE)/blas/lib -lrocfft -lhipfft -lrocrand -lhiprand -lrocblas $(USE_ROCM)

.PHONY: ctests-amd amd-report
ctests-amd: stage $(CTESTS_ON_ROCM)
	ANYROC_DEVICE=amd $(CTESTS_ON_ROCM) $(CTESTS_FLAGS)

amd-report: stage
	+@MAKE='$(MAKE)' ctests/amd/report.sh $(STAGE) $(RACE) $(BUILD)/amd-report.txt

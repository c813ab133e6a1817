# The evidence for the AMD path. See docs/amd.md.

STAND_IN := $(BUILD)/stand-in

.PHONY: stand-in ctests-stand-in
stand-in: stage
	@ctests/stress/stand_in.sh $(STAGE) $(STAND_IN)

ctests-stand-in: ctests-binary stand-in
	LD_LIBRARY_PATH="$$PWD/$(STAND_IN)/hip/lib$${LD_LIBRARY_PATH:+:$$LD_LIBRARY_PATH}" \
	    ANYROC_DEVICE=amd ANYROC_BEHIND=$(if $(HAS_NVIDIA),nvidia,emulated) \
	    $(CTESTS_RUN) $(CTESTS_FLAGS)

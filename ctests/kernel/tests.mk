# The kernel language's tests. They are programs of their own, since one that has kernels compiled
# for the host takes the CPU. See docs/testing.md.

.PHONY: kernel-tests
kernel-tests: stage test-tools
	@mkdir -p $(BUILD)/kernel
	$(CXX) -std=c++17 -O2 $(WARNINGS) -Wno-psabi ctests/kernel/*.cpp -o $(BUILD)/kernel-tests $(USE_STAGE)
	$(BUILD)/kernel-tests

# The kernel language's tests and its race. The tests are programs of their own, since one that has
# kernels for the CPU never takes a GPU. See docs/kernel-language.md.

KERNEL_RACE_FLAGS ?= -O2

.PHONY: kernel-tests bench-kernels
kernel-tests: stage test-tools
	@mkdir -p $(BUILD)/kernel
	@ctests/kernel/run.sh $(STAGE) $(BUILD)/kernel

bench-kernels: stage test-tools
	$(CXX) -std=c++20 $(KERNEL_RACE_FLAGS) -fopenmp $(WARNINGS) benches/cpu_kernels.cpp \
	    -o $(BUILD)/cpu_kernels $(USE_STAGE)
	ANYROC_DEVICE=cpu $(BUILD)/cpu_kernels

# What the rotation suites need besides gtest, and the race against OpenBLAS.

# By their folders, since the plain names lead to whichever BLAS the system prefers.
REFERENCE_BLAS := -l:lapack/liblapack.a -l:blas/libblas.a

.PHONY: bench-rot
bench-rot: stage
	@packaging/test-tools.sh libopenblas.so libopenblas-dev OpenBLAS
	$(CXX) -std=c++20 -O2 $(WARNINGS) benches/cpu_rot.cpp -o $(BUILD)/cpu_rot $(USE_STAGE) \
	    -lrocblas -lopenblas
	ANYROC_DEVICE=cpu $(BUILD)/cpu_rot

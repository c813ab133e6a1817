# Random numbers on the CPU, against AMD's host generators and MKL. See docs/rocrand.md.

.PHONY: bench-cpu-rand
bench-cpu-rand: stage $(RACE)/race-rand peers $(if $(PEERS),$(DEBIAN)/complete)
	@benches/rand/race.sh $(RACE)/race-rand $(STAGE)/lib/librocrand.so.1 $(DEBIAN)

# It exports the HIP calls that AMD's library is to use.
$(RACE)/race-rand: $(wildcard benches/rand/*.cpp benches/rand/*.h) benches/race/support.h
	@mkdir -p $(@D)
	$(CXX) -std=c++17 -O1 -fopenmp -rdynamic -Ibenches -Iinclude $(WARNINGS) \
	    $(filter %.cpp,$^) -o $@ -ldl

# The API fuzzer, and the scenarios of load and faults. See docs/robustness.md.

STRESS := $(BUILD)/stress
STRESS_OBJECTS := $(patsubst ctests/stress/%.cpp,$(STRESS)/%.o,$(wildcard ctests/stress/*.cpp))
# The fuzzer finds its functions by name, so every library must stay linked.
STRESS_LINK := -L$(STAGE)/rocm/lib -pthread -ldl -Wl,--no-as-needed -lrocfft -lhipfft -lrocrand \
    -lhiprand -lrocblas -lamdhip64 -lhiprtc \
    -Wl,--enable-new-dtags,-rpath,'$$ORIGIN/../stage/rocm/lib'

$(STRESS)/api.inc: ctests/stress/list_api.sh ctests/stress/api.h $(THIN) | stage
	@mkdir -p $(@D)
	@NM=$(NM) $< $(STAGE)/rocm > $@

$(STRESS_OBJECTS): $(STRESS)/%.o: ctests/stress/%.cpp | $(STRESS)/api.inc test-tools
	$(CXX) -std=c++20 -Wall -Wextra -Werror -MMD -MP -Ictests -I$(STRESS) -I$(STAGE)/rocm/include \
	    -c $< -o $@

$(STRESS)/fuzz: $(STRESS)/fuzz.o $(STRESS)/arguments.o
$(STRESS)/stress: $(STRESS)/stress.o $(STRESS)/jobs.o $(BUILD)/ctests/support/device.o
$(STRESS)/fuzz $(STRESS)/stress:
	$(CXX) $^ -o $@ $(STRESS_LINK)

$(STRESS)/reload: ctests/stress/reload.c | $(STRESS)/api.inc
	$(CC) -std=gnu11 -Wall -Wextra -Werror -I$(STAGE)/rocm/include $< -o $@ -ldl

.PHONY: stress-tests stress-tests-long
stress-tests stress-tests-long: stage $(STRESS)/fuzz $(STRESS)/stress $(STRESS)/reload
	@ctests/stress/run.sh $(STAGE) $(STRESS) $(if $(filter %-long,$@),long,quick)

.PHONY: sanitize-gpu
sanitize-gpu: ctests-binary $(STRESS)/stress
	@ctests/stress/sanitize_gpu.sh $(CTESTS) $(STRESS)/stress memcheck racecheck

-include $(STRESS_OBJECTS:.o=.d)

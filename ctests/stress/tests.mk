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

$(STRESS)/fuzz: $(STRESS)/arguments.o
$(STRESS)/stress $(STRESS)/starve: $(STRESS)/jobs.o
$(STRESS)/fuzz $(STRESS)/stress $(STRESS)/starve: %: %.o $(BUILD)/ctests/support/device.o
	$(CXX) $^ -o $@ $(STRESS_LINK)

$(STRESS)/reload: ctests/stress/reload.c | $(STRESS)/api.inc
	$(CC) -std=gnu11 -Wall -Wextra -Werror -I$(STAGE)/rocm/include $< -o $@ -ldl

$(STRESS)/failing_disk.so: ctests/stress/failing_disk.c
	@mkdir -p $(@D)
	$(CC) -std=gnu11 -Wall -Wextra -Werror -shared -fPIC $< -o $@

.PHONY: stress-tests stress-tests-long
stress-tests stress-tests-long: stage \
    $(addprefix $(STRESS)/,fuzz stress starve reload failing_disk.so)
	@ctests/stress/run.sh $(STAGE) $(STRESS) $(if $(filter %-long,$@),long,quick)

export SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all -g1

.PHONY: sanitize sanitize-built sanitize-kernels sanitize-gpu valgrind
sanitize-built: WATCH := families suites
sanitize-kernels: WATCH := kernels
sanitize-gpu: WATCH := memcheck racecheck
valgrind: WATCH := valgrind
sanitize-built sanitize-kernels sanitize-gpu valgrind: ctests-binary $(STRESS)/stress
	@ctests/stress/sanitize.sh $(BUILD) $(WATCH)

# The emulator compiles with CXX too. Rust's ASan is unstable, hence the bootstrap, and with a named
# target it spares build scripts. The dev profile adds checks of overflow and of unsafe calls.
sanitize:
	RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Zsanitizer=address CARGO_BUILD_TARGET=$$(rustc --print host-tuple) \
	    $(MAKE) sanitize-built BUILD=$(BUILD)/sanitized PROFILE=dev CXX='$(CXX) $(SANITIZE)'

-include $(STRESS_OBJECTS:.o=.d)

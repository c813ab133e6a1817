# cargo-fuzz on the kernel cache's readers. See docs/robustness.md.

FUZZ_SECONDS ?= 60

# Its instrumentation is unstable in Rust, hence the bootstrap.
.PHONY: fuzz-cache
fuzz-cache:
	@$(CARGO) fuzz --version || { echo "Run 'cargo install cargo-fuzz'."; exit 1; }
	mkdir -p $(BUILD)/fuzz/archive $(BUILD)/fuzz/entry
	cd $(BUILD)/fuzz && for reader in archive entry; do \
	    RUSTC_BOOTSTRAP=1 $(CARGO) fuzz run --fuzz-dir "$(CURDIR)/fuzz" --target-dir target \
	        $$reader $$reader -- -dict="$(CURDIR)/fuzz/headers.dict" -max_total_time=$(FUZZ_SECONDS) || exit; \
	done

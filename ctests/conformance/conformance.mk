# AMD's own tests, from Debian's packages, on the staged tree. See docs/maintainers/conformance.md.

DEBIAN_RELEASES ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/anyroc-conformance
# The release whose sources are built.
DEBIAN := $(DEBIAN_RELEASES)/6.4
CONFORMANCE := $(BUILD)/conformance
export DEBIAN_MIRROR

.PHONY: conformance
conformance: stage $(DEBIAN_RELEASES)/7.2/complete $(DEBIAN_RELEASES)/6.4/complete
	+@python3 ctests/conformance/run.py --debian $(DEBIAN_RELEASES) --build $(BUILD) \
	    $(if $(SAMPLE),--sample $(SAMPLE)) $(if $(SHARDS),--shards $(SHARDS)) \
	    $(if $(FILTER),--filter '$(FILTER)') $(SUITES) -- $(CONFORMANCE_FLAGS)

$(DEBIAN_RELEASES)/%/complete:
	ctests/conformance/debian.sh $(DEBIAN_RELEASES) $*

# The shorter stem makes this the rule for these. Release 10 has its libraries as an extra.
$(DEBIAN_RELEASES)/hip-python-%/complete:
	python3 -m pip install -q --no-compile --target $(@D) 'hip-python$(if $(filter 10.%,$*),[libraries])==$*'
	@touch $@

# The rest are programs that run.py asks for, when a suite needs them.

# rocblas-test binds all of BLAS at load. This library has the names that ours lacks.
$(CONFORMANCE)/librocblas-filler-%.so: ctests/conformance/rocblas_filler.cpp \
    $(STAGE)/blas/lib/librocblas.so
	@mkdir -p $(@D)
	$(NM) -Du $(DEBIAN_RELEASES)/$*/usr/libexec/rocm/librocblas*-tests/rocblas-test \
	    | sed -n 's/.* U \(.*rocblas_.*\)/PROVIDE(\1 = absent_routine);/p' \
	    | grep -vwF "$$($(NM) -Dj --defined-only $(STAGE)/rocm/lib/librocblas.so)" > $@.ld
	$(CXX) -std=c++17 $(WARNINGS) -shared -fPIC -o $@ $< $@.ld \
	    $$(sed 's/PROVIDE(\(\w*\).*/-u \1/' $@.ld)

include ctests/conformance/built.mk

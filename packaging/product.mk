# Builds the cdylib, the command, the thin libraries and their packages in $(LIB), and lays them out
# as the installed tree.

LIB := $(BUILD)/lib
HIP_RELEASES := 5 6 7
AMDHIP := $(HIP_RELEASES:%=$(LIB)/libamdhip64.so.%)
HIPRTC := $(HIP_RELEASES:%=$(LIB)/libhiprtc.so.%)
MATH_THIN := $(addprefix $(LIB)/,librocfft.so.0 libhipfft.so.0 librocrand.so.1 libhiprand.so.1)
ROCBLAS := $(LIB)/librocblas.so.4 $(LIB)/librocblas.so.5
CUFFT := $(LIB)/libcufft.so.11 $(LIB)/libcufft.so.12
THIN := $(MATH_THIN) $(LIB)/libhipfftw.so.0 $(AMDHIP) $(HIPRTC) $(ROCBLAS) $(CUFFT)

stage install dist: $(THIN) $(LIB)/packages $(LIB)/include $(if $(filter 1,$(MPI)),$(LIB)/libanyroc-mpi.so)

stage:
	@packaging/install.sh $(LIB) $(STAGE)

install:
	@packaging/install.sh $(LIB) "$$DESTDIR$${PREFIX:?}"
	@printf 'anyroc is installed in %s\n' "$$DESTDIR$$PREFIX"

# From a new tree, since the staged one may hold files that an older build left.
dist:
	@rm -rf $(BUILD)/dist-tree
	@packaging/install.sh $(LIB) $(BUILD)/dist-tree
	@packaging/dist.sh $(BUILD)/dist-tree $(BUILD)/dist

# An unchanged header keeps its date, or all that includes it would be built again.
headers: $(LIB)/libanyroc.so
	@cd $(BUILD)/generated && find include -type f -exec install -CD -m 644 {} "$(CURDIR)/{}" \;

check-headers: $(LIB)/libanyroc.so
	@cd $(BUILD)/generated && find include -type f | while read -r header; do \
	    diff -u "$(CURDIR)/$$header" "$$header" || { echo "Stale: run 'make headers'."; exit 1; }; \
	done

# The path, among those that Cargo reported, whose end matches a pattern.
cargo_made = "$$(sed -n 's|.*"\([^"]*/$1\)".*|\1|p' $(BUILD)/cargo.json)"

# Only Cargo knows what is stale. An unchanged library keeps its date.
# The + lends Cargo the job slots of `make -j`.
$(LIB)/libanyroc.so: FORCE
	+@mkdir -p $(LIB)
	+$(CARGO) build $(CARGO_FLAGS) --message-format=json-render-diagnostics > $(BUILD)/cargo.json
	@ln -sfT $(call cargo_made,anyroc-[0-9a-f]*/out) $(BUILD)/generated
	@install -C $(call cargo_made,anyroc) $(LIB)/anyroc
	@install -C $(call cargo_made,libanyroc\.so) $@

$(LIB)/include: $(wildcard packaging/headers/*) $(shell find include)
	@packaging/headers/write.sh $@

$(LIB)/packages: $(wildcard packaging/packages/* packaging/packages/cmake/*/*)
	@packaging/packages/write.sh $@

# A thin library takes those of the cdylib's exports that are name_prefix, then name_pattern,
# and any that match plain_pattern. One that has a table also exports the rest of that.
$(MATH_THIN): name_prefix :=
$(MATH_THIN): cdylib := libanyroc.so
$(LIB)/librocfft.so.0: name_pattern := rocfft_.*
$(LIB)/libhipfft.so.0: name_pattern := hipfft.*
$(LIB)/libhiprand.so.1: name_pattern := hiprand.*
$(LIB)/librocrand.so.1: name_pattern := rocrand_.*
$(LIB)/librocrand.so.1: $(BUILD)/tables/tables.o

$(BUILD)/rocrand-tables: $(LIB)/libanyroc.so FORCE
	@install -C $(call cargo_made,rocrand-tables) $@

# The tables take long to compute, and are the same under every profile.
$(BUILD)/tables/tables.o: packaging/rocrand-tables.c tools/rand_tables/main.rs \
    $(wildcard src/rand/engines/*.rs src/rand/engines/data/*) | $(BUILD)/rocrand-tables
	@mkdir -p $(@D)
	$(BUILD)/rocrand-tables $(@D)
	$(CC) -std=c99 $(WARNINGS) $(CFLAGS) -c -o $@ $< -DTABLES='"$(@D)"'

$(AMDHIP) $(HIPRTC): name_prefix := anyroc_
$(AMDHIP): name_pattern := _*hip.*\|__gnu_.*
$(HIPRTC): name_pattern := hiprtc.*
$(AMDHIP) $(HIPRTC): cdylib := ../../lib/libanyroc.so
$(AMDHIP) $(HIPRTC): packaging/hip-names.tsv packaging/names.awk
# hipErrorNotSupported. Only the runtime's names have versions.
$(AMDHIP): complete = $(COMPLETE) -v status=801 -v map=$@.map packaging/hip-names.tsv -
$(HIPRTC): complete = $(COMPLETE) -v wanted=^hiprtc -v map=/dev/null packaging/hip-names.tsv -
$(AMDHIP): packaging/hip-marker.c

$(LIB)/libhipfftw.so.0: name_prefix := anyroc_
$(LIB)/libhipfftw.so.0: name_pattern := fftwf\?_.*
$(LIB)/libhipfftw.so.0: cdylib := libanyroc.so

$(CUFFT): name_prefix := anyroc_
$(CUFFT): name_pattern := _*cufft.*
$(CUFFT): cdylib := ../../lib/libanyroc.so
$(CUFFT): packaging/cufft-names.tsv packaging/names.awk
# CUFFT_NOT_SUPPORTED. The one symbol version is the soname.
$(CUFFT): complete = $(COMPLETE) -v status=16 -v version=$(@F) -v map=$@.map packaging/cufft-names.tsv -

# In the cdylib, only the rotations have their real names.
$(ROCBLAS): name_prefix := anyroc_
$(ROCBLAS): name_pattern := rocblas_.*\|variadic_.*
$(ROCBLAS): plain_pattern := rocblas_.*
$(ROCBLAS): cdylib := ../../lib/libanyroc.so
$(ROCBLAS): packaging/rocblas-variadic.c

release = $(subst .,,$(suffix $@))
$(AMDHIP) $(ROCBLAS) $(CUFFT): release_flag = -DRELEASE_PREFIX='"anyroc$(release)_"'
COMPLETE = awk -f packaging/names.awk -v release=$(release)

# Unless a table gives versions, the version script only hides what the C files share.
$(THIN): $(LIB)/%: packaging/thin.c packaging/product.mk $(LIB)/libanyroc.so
	@echo '{ global: roc*; hip*; fftw*; local: *; };' > $@.map
	@$(NM) -D --defined-only $(LIB)/libanyroc.so \
	    | sed -n -e 's/.* T $(name_prefix)\($(name_pattern)\)$$/NAME(\1, "$(name_prefix)")/p' \
	        -e 's/.* T \($(plain_pattern)\)$$/NAME(\1, "")/p' | $(or $(complete),cat) > $@.names
	$(CC) -std=c99 $(WARNINGS) $(CFLAGS) -shared -fPIC -o $@ $(filter %.c %.o,$^) \
	    -I. -DNAMES='"$@.names"' -DCDYLIB='"$(cdylib)"' $(release_flag) \
	    -Wl,-soname,$*,--version-script=$@.map $(LDFLAGS) -ldl

# Always compiled, since only MPICC knows which MPI it stands for today.
$(LIB)/libanyroc-mpi.so: packaging/mpi.c FORCE
	@mkdir -p $(@D)
	$(MPICC) -std=c11 $(WARNINGS) $(CFLAGS) -shared -fPIC -o $@ $< $(LDFLAGS)

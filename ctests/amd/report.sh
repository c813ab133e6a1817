# shellcheck shell=bash disable=SC2154
# Runs the tests and the race on an AMD GPU, and shows all that they print.
# See docs/maintainers/amd.md.

# section TITLE COMMAND...
section() {
    printf '\n== %s\n' "$1"
    check "$1" shown "${@:2}"
}

shown() {
    "$@" >&"$console" 2>&1
}

describe_machine() {
    git describe --always --dirty 2>/dev/null || true
    uname -srm
    "$CXX" --version | sed -n 1p
    echo "AMD's libraries are in $ROCM_LIB"
    # At this level the log has the GPU's architecture and limits, and why a library did not load.
    local -x LD_LIBRARY_PATH=$ROCM_LIB${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} ANYROC_DEVICE=amd ANYROC_LOG=debug
    "$STAGE/bin/anyroc" info
    "$STAGE/bin/anyroc" fft 64
    touch "$scratch/has-gpu"
}

run_race() {
    local status=0
    rm -f "$BUILD"/bench/amd.{tsv,md,svg}
    "$MAKE" -s bench-amd || status=$?
    [ ! -e "$BUILD/bench/amd.tsv" ] || cat "$BUILD/bench/amd.tsv"
    return $status
}

section "The machine" describe_machine
if [ -e "$scratch/has-gpu" ]; then
    section "The tests" "$MAKE" -s ctests-amd
    section "The race" run_race
fi
echo "The report is $BUILD/amd-report.txt."

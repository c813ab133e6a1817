#!/usr/bin/env bash
# report.sh STAGE RACE REPORT runs the tests and the race on an AMD GPU. See docs/amd.md.
# The report grows as they run, so that one which hangs or crashes still leaves its last words.
set -uo pipefail
stage=$1 race=$2 report=$3
verdicts=() status=0

# section TITLE COMMAND...
section() {
    printf '\n== %s\n' "$1" | tee -a "$report"
    if "${@:2}" 2>&1 | tee -a "$report"; then
        verdicts+=("passed  $1")
    else
        verdicts+=("FAILED  $1") status=1
        return 1
    fi
}

describe_machine() {
    git describe --always --dirty 2>/dev/null
    uname -srm
    "$CXX" --version | sed -n 1p
    echo "AMD's libraries are in $ROCM_LIB"
    # At this level the log has the GPU's architecture and limits, and why a library did not load.
    LD_LIBRARY_PATH=$ROCM_LIB${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} \
        ANYROC_DEVICE=amd ANYROC_LOG=debug "$stage/bin/anyroc" info
}

run_race() {
    rm -f "$race"/amd.{tsv,md,svg}
    "$MAKE" -s bench-amd
    local outcome=$?
    cat "$race/amd.tsv"
    return "$outcome"
}

: >"$report" || exit
if section "The machine" describe_machine; then
    section "The tests" "$MAKE" -s ctests-amd
    section "The race" run_race
fi
printf '%s\n' "" "== Summary" "${verdicts[@]}" | tee -a "$report"
echo "The report is $report."
[ "$status" = 0 ]

# shellcheck shell=bash
# Counts outcomes for the suites that are scripts.

passed=0 failed=0 skipped=0

count_pass() {
    echo "passed   $1"
    passed=$((passed + 1))
}

# count_failure NAME OUTPUT
count_failure() {
    printf 'FAILED   %s\n%s\n' "$1" "$2"
    failed=$((failed + 1))
}

# count_skip NAME REASON
count_skip() {
    echo "skipped  $1: $2"
    skipped=$((skipped + 1))
}

# check NAME COMMAND... shows what the command printed only if it fails.
check() {
    local output
    if output=$("${@:2}" 2>&1); then count_pass "$1"; else count_failure "$1" "$output"; fi
}

# Prints the last line. Succeeds if something passed and nothing failed.
summarise() {
    local summary="$passed passed, $failed failed"
    [ "$skipped" = 0 ] || summary+=", $skipped skipped"
    echo "$summary"
    [ "$passed" != 0 ] && [ "$failed" = 0 ]
}

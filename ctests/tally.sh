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

# Prints the last line. Succeeds if something passed and nothing failed.
summarise() {
    local summary="$passed passed, $failed failed"
    [ "$skipped" = 0 ] || summary+=", $skipped skipped"
    echo "$summary"
    [ "$passed" != 0 ] && [ "$failed" = 0 ]
}

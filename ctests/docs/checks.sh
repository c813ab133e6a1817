# shellcheck shell=bash disable=SC2154
# Checks the manual, and runs the commands of the README and the first-steps pages as a reader would.
# docs/maintainers/testing.md says how a page marks its blocks.

checkout=$PWD

has() {
    case $1 in
        any) ;;
        amd) [[ -e /dev/kfd && -d /opt/rocm/include/rocfft ]] || skip "needs ROCm and an AMD GPU" ;;
        torch | cupy | jax)
            needs nvidia
            python3 -c "import $1" 2>/dev/null || skip "python3 has no $1"
            ;;
        *) needs "$1" ;;
    esac
}

# follow PAGE NEED runs the page's blocks in one shell. The reader has a home folder and a copy of the
# examples, and `make` goes to this checkout, so nothing is built twice. `make test` is what runs us.
follow() {
    has "$2"
    local reader line
    reader=$(mktemp -d -p "$scratch")
    mkdir "$reader"/{build,home}
    cp -R examples "$reader"
    {
        printf 'make() { [ "$*" = test ] || HOME=%q MAKEFLAGS=%q command make -C %q "$@"; }\n' \
            "$HOME" "${MAKEFLAGS:-}" "$checkout"
        python3 ctests/docs/blocks.py commands "$1" "$2"
    } >"$reader/steps"
    env -C "$reader" -u ANYROC_DEVICE -u ANYROC_LOG -u HIP_PLATFORM -u ROCM_PATH -u MAKEFLAGS \
        HOME="$reader/home" bash -eu steps 2>&1 | tee "$reader/printed"
    python3 ctests/docs/blocks.py output "$1" "$2" | while IFS= read -r line; do
        grep -qF -- "$line" "$reader/printed" || { echo "never printed: $line" && exit 1; }
    done
}

check "every link leads somewhere" python3 ctests/docs/links.py
check "every quoted error message is in the source" python3 ctests/docs/messages.py
for page in README.md docs/start/*.md; do
    wanted=$(python3 ctests/docs/blocks.py needs "$page") || exit
    for need in $wanted; do
        check "$page ($need)" follow "$page" "$need"
    done
done

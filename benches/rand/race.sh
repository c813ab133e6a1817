#!/usr/bin/env bash
# Usage: race.sh PROGRAM OUR_LIBRARY DEBIAN. Races on one thread and on all, or on ANYROC_THREADS.
set -euo pipefail
program=$1 ours=$2 start=() amd='' mkl=''

if [ -n "$PEERS" ]; then
    # AMD's library needs the C and C++ libraries that it was packaged with.
    loaders=("$3"/usr/lib/*/ld-linux*)
    libraries=$(dirname "${loaders[0]}")
    start=("${loaders[0]}" --library-path "$libraries")
    amd=$libraries/librocrand.so.1
    [ ! -e "$PEERS/lib/libmkl_rt.so.2" ] || mkl=$PEERS/lib/libmkl_rt.so.2
fi

race() {
    "${start[@]}" "$program" "${MATCH,,}" "$ours" "$amd" "$mkl" | tee "$(dirname "$program")/$1.tsv"
}

[ -n "${ANYROC_THREADS:-}" ] || ANYROC_THREADS=1 race rand-one-thread
race rand

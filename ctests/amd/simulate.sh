#!/usr/bin/env bash
# Usage: simulate.sh GPU PROGRAM [ARGUMENT...]. Runs a program over AMD's own runtime and a simulated
# GPU, which `make simulator` builds. See docs/maintainers/amd.md.
#
# PROGRAM is any command, `ctests` or one of AMD's test programs. LD_PRELOAD and LD_LIBRARY_PATH come
# before AMD's libraries.
#
#   SIMULATOR_ROCM     7.2, the default, or 6.4 for Debian's. Else the prefix of a ROCm for this machine
#   SIMULATOR_GPUS     How many GPUs there are
#   SIMULATOR_LENIENT  1 lets kernels race in LDS and read past its end, as rocFFT's do
#   SIMULATOR_BLOCKS   The most blocks of a launch to run, when only counts are wanted
#   SIMULATOR_COUNTS   A file, which gets a line of JSON for each launch
#   SIMULATOR_LISTING  A file, which gets each launch's instructions, with their bank conflicts
set -euo pipefail
export SIMULATOR_GPU=${1:?is a GPU, such as gfx942}
: "${2:?is the program}"
shift

build=$(cd "$(dirname "$0")/../.." && realpath -- "${BUILD:-build}")
simulator=$build/simulator
rocm=${SIMULATOR_ROCM:-7.2}
export ANYROC_DEVICE=${ANYROC_DEVICE:-amd} ANYROC_CACHE_DIR=${ANYROC_CACHE_DIR:-$build/kernel-cache}

# Preloaded, since an RPATH may lead to the real one.
export LD_PRELOAD=$simulator/libhsa-runtime64.so.1${LD_PRELOAD:+:$LD_PRELOAD}
ahead=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}
[[ $rocm != */* ]] || LD_LIBRARY_PATH=$ahead$rocm/lib exec "$@"

root=${DEBIAN_RELEASES:-${XDG_CACHE_HOME:-$HOME/.cache}/anyroc-conformance}/$rocm
lib=$root/usr/lib/$(uname -m)-linux-gnu
PATH=$simulator:$(printf '%s:' "$root"/usr/libexec/rocm/*)$PATH

# Debian's ROCm needs Debian's newest C library. In a mount namespace of the program's own, that
# library's loader takes the place of the system's, and so also starts the program's children.
loader=$(echo "$lib"/ld-linux*)
system_loader=$(ldd /bin/sh | grep -o '/[^ ]*ld-linux[^ ]*')
# shellcheck disable=SC2016
exec unshare --map-root-user --mount bash -c 'mount --bind "$1" "$2" && LD_LIBRARY_PATH=$3 exec "${@:4}"' \
    - "$loader" "$system_loader" "$ahead$lib:$lib/blas" "$@"

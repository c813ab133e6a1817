#!/usr/bin/env bash
# Puts the CPU race's peers in FOLDER/lib, unless they are there: FFTW and, on x86, Intel's MKL.
set -euo pipefail
folder=$(realpath -m "${1:?usage: peers.sh FOLDER MKL_VERSION}")
[ ! -e "$folder/complete" ] || exit 0
rm -rf "$folder/source"
mkdir -p "$folder/source/lists/partial"
cd "$folder/source"

# Debian's binary stops at AVX. Its source is fetched with package lists of our own, so that the
# machine's stay as they are.
sed 's/^Types: deb$/Types: deb-src/' /etc/apt/sources.list.d/debian.sources >debian.sources
apt=(apt-get -qq -o "Dir::Etc::SourceParts=$PWD" -o Dir::Etc::SourceList=/dev/null
    -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD" -o APT::Sandbox::User=root)
"${apt[@]}" update
"${apt[@]}" source --download-only fftw3
tar xf fftw3_*.orig.tar.* --strip-components=1 --one-top-level=fftw

if [ "$(uname -m)" = x86_64 ]; then
    python3 -m pip install -q --prefix "$folder" --ignore-installed "mkl==$2"
    vectors=(--enable-sse2 --enable-avx --enable-avx2 --enable-avx512)
else
    vectors=(--enable-neon --enable-armv8-cntvct-el0)
fi

for precision in --enable-float --disable-float; do
    echo "Building FFTW with ${vectors[*]} $precision" >&2
    mkdir "build$precision"
    (
        cd "build$precision"
        ../fftw/configure --prefix="$folder" --enable-shared --disable-static --enable-threads \
            --with-combined-threads --disable-fortran --disable-doc "${vectors[@]}" "$precision"
        make install
    ) >"build$precision.log" 2>&1
done
cd "$folder"
rm -rf source
touch complete

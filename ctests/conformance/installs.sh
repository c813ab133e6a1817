# shellcheck shell=bash disable=SC2154
# Installs anyroc in each way that a user can, outside the checkout, and uses it with CMake and under
# programs that were linked against AMD's own libraries. The arguments are the folders of Debian's
# packages and of `make dist`.

amds=$1/usr
dist=$2
libraries=$amds/lib/$(uname -m)-linux-gnu
# The programs hand over the host's own memory.
export ANYROC_DEVICE=cpu
unset LD_LIBRARY_PATH MAKEFLAGS

# link_to_amds SOURCE LIBRARY. The program finds all that it needs by itself, Debian's loader too.
link_to_amds() {
    ${CXX:-g++} -x c++ -D__HIP_PLATFORM_AMD__ -I"$amds/include" "$1" -o "$scratch/$2" \
        -x none "$libraries/lib$2.so" -Wl,--allow-shlib-undefined,--disable-new-dtags \
        -Wl,-rpath,"$libraries",--dynamic-linker,"$(echo "$libraries"/ld-linux*)" &&
        LD_TRACE_LOADED_OBJECTS=1 "$scratch/$2" | grep -F "$libraries/lib$2.so"
}

# Each of these makes $scratch/NAME/opt/anyroc.
from_tarball() {
    mkdir -p "$1/opt/anyroc" && tar -xf "$dist"/anyroc-*.tar.gz --strip-components=1 -C "$1/opt/anyroc"
}

from_deb() {
    mkdir -p "$1/var/lib/dpkg" &&
        PATH=$PATH:/usr/sbin:/sbin dpkg --root="$1" --log=/dev/null --force-not-root,depends \
            --install "$dist"/anyroc_*.deb
}

from_clone() {
    git clone "file://$PWD" "$1/source" && make -C "$1/source" install PREFIX="$1/opt/anyroc"
}

with_cmake() {
    cp -R examples/cmake "$1/project" &&
        cmake -S "$1/project" -B "$1/build" -DCMAKE_PREFIX_PATH="$1/opt/anyroc/rocm" &&
        cmake --build "$1/build" && "$1/build/noise"
}

with_cmakes_hip_language() {
    cp -R examples/hip-project "$1"
    export PATH=$1/opt/anyroc/rocm/bin:$PATH
    cmake -S "$1/hip-project" -B "$1/hip-build"
    cmake --build "$1/hip-build"
    "$1/hip-build/delay"
}

# AMD's rocRAND would succeed too, so the loader must say that it bound the calls to ours.
on_anyroc() {
    LD_DEBUG=bindings "$@" 2>&1 >/dev/null |
        grep -E "to $scratch/.*/libanyroc.so .*roc(fft_execute|rand_generate_char)'"
}

link_to_amds ctests/tree/host_client.c rocfft && link_to_amds ctests/tree/rand_client.c rocrand ||
    exit
for way in tarball deb clone; do
    root=$scratch/$way
    tree=$root/opt/anyroc
    check "$way: installs" "from_$way" "$root"
    check "$way: CMake" with_cmake "$root"
    check "$way: CMake's HIP language" with_cmakes_hip_language "$root"
    for library in rocfft rocrand; do
        check "$way: $library, anyroc run" on_anyroc "$tree/bin/anyroc" run -- "$scratch/$library"
        check "$way: $library, LD_PRELOAD" \
            on_anyroc env LD_PRELOAD="$tree/lib/libanyroc.so" "$scratch/$library"
    done
done

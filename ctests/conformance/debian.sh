#!/usr/bin/env bash
# Usage: debian.sh FOLDER. Unpacks Debian's ROCm 6.4 there, with its test programs, the C library
# that they need and two of its sources. apt works on a state of its own, so nothing is installed.
set -euo pipefail
mkdir -p -- "$1"
root=$(realpath -- "$1")
suite=${DEBIAN_SUITE:-sid}
# shellcheck disable=SC2016
mirror=${DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}
: "${mirror:?apt knows no Debian mirror, so run apt-get update or set DEBIAN_MIRROR}"

state=$(mktemp -d)
trap 'rm -rf "$state"' EXIT
mkdir -p "$state"/{lists,archives}/partial "$state/none"
cd "$state/archives"
touch ../status
options='signed-by=/usr/share/keyrings/debian-archive-keyring.gpg check-valid-until=no'
printf '%s\n' deb{,-src}" [$options] $mirror $suite main" >../sources.list
export APT_CONFIG=$state/apt.conf
cat >"$APT_CONFIG" <<END
Dir::State "$state"; Dir::State::status "$state/status"; Dir::Cache "$state";
Dir::Etc::SourceList "$state/sources.list"; Dir::Etc::SourceParts "$state/none";
Dir::Etc::Parts "$state/none"; Dir::Etc::Main "/dev/null";
APT::Install-Recommends "false"; APT::Sandbox::User "$(id -un)";
END
# Of the system's settings only the ways to the mirror carry over: its hooks must not run.
APT_CONFIG='' apt-config dump Acquire | grep -v IndexTargets >>"$APT_CONFIG"

echo "Unpacking ROCm from Debian $suite in $root, which takes 1 GB."
apt-get -qq update
if [[ $(apt-cache show librocfft0-tests) != *"Version: 6.4."* ]]; then
    echo "Debian $suite has no ROCm 6.4. Set DEBIAN_SUITE, or DEBIAN_MIRROR to a snapshot." >&2
    exit 1
fi
apt-get -qq install --download-only lib{rocfft0,hipfft0,rocrand1,hiprand1}-tests \
    lib{rocfft,hipfft,rocrand,hiprand}-dev libblas3 libgfortran5 libquadmath0 librocm-smi64-1
# Apart from the rest, since they depend on 4 GB of rocBLAS.
apt-get -qq download librocblas4-tests librocblas-dev
for package in *.deb; do dpkg-deb --extract "$package" "$root"; done

# The cases fill 933 MB: a header of 592 bytes, then records of 576 that start with a routine's name.
apt-get -qq download librocblas4-tests-data
dpkg-deb --fsys-tarfile librocblas4-tests-data_*.deb | tar -xO --wildcards '*/rocblas_gtest.data' |
    perl -e 'read STDIN, $_, 592; print; $/ = \576; /^rot/ and print while <STDIN>' >"$root/rot.data"

apt-get -qq source --tar-only rocfft rocrand >/dev/null
for source in rocfft rocrand; do
    mkdir -p "$root/src/$source"
    tar -xf "$source"_*.orig.tar.?z --strip-components=1 -C "$root/src/$source"
done
touch "$root/complete"

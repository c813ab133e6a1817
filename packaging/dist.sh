#!/usr/bin/env bash
# Usage: dist.sh TREE FOLDER. Packs an installed tree into a tarball and a .deb in the folder.
set -euo pipefail
umask 022
tree=$(realpath -- "$1")
mkdir -p -- "$2"
out=$(realpath -- "$2")
version=$("$tree/bin/anyroc" --version)
version=${version##* }
work=$(mktemp -d -p "$out")
trap 'rm -rf "$work"' EXIT

publish() {
    mv "$work/$1" "$out"
    echo "$out/$1"
}

# Under /opt, and unknown to ldconfig, no file or soname of ours meets one of Debian's ROCm.
mkdir -p "$work"/root/{opt,usr/bin,DEBIAN}
cp -a "$tree" "$work/root/opt/anyroc"
ln -s ../../opt/anyroc/bin/anyroc "$work/root/usr/bin/anyroc"

name=anyroc-$version-linux-$(uname -m)
tar -czf "$work/$name.tar.gz" -C "$work/root/opt" --sort=name --owner=0 --group=0 \
    --transform="flags=rh;s,^anyroc,$name," anyroc
publish "$name.tar.gz"

if ! command -v dpkg-deb >/dev/null; then
    echo "There is no dpkg-deb, so no .deb was made."
    exit
fi
glibc=$(find "$tree" -type f -executable -exec readelf -V {} + |
    grep -oP 'GLIBC_\K[\d.]+' | sort -V | tail -n 1)
architecture=$(dpkg --print-architecture)
cat >"$work/root/DEBIAN/control" <<END
Package: anyroc
Version: $version
Architecture: $architecture
Maintainer: The anyroc project
Section: libs
Priority: optional
Installed-Size: $(du -sk "$tree" | cut -f1)
Depends: libc6 (>= $glibc), libgcc-s1
Description: ROCm's math libraries for AMD GPUs, NVIDIA GPUs and CPUs
 rocFFT, hipFFT, rocRAND, hipRAND, the rotations of rocBLAS and a HIP runtime,
 in /opt/anyroc. Programs use them only when told to, as by "anyroc run".
END
deb=anyroc_${version}_$architecture.deb
dpkg-deb -Zgzip --root-owner-group --build "$work/root" "$work/$deb" >/dev/null
publish "$deb"

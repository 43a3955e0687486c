#!/bin/sh
# deb.sh VERSION STAGE OUT: packs what `make install` left in STAGE/debian/regscope, into OUT.
set -eu
umask 022

version=$1 stage=$2 out=$3
root=$stage/debian/regscope
maintainer=${DEB_MAINTAINER:-"$(id -un) <$(id -un)@localhost>"}

strip "$root/usr/bin/regscope"
gzip -9n "$root/usr/share/man/man1/regscope.1"
mkdir -p "$root/DEBIAN"
cp NOTICE "$root/usr/share/doc/regscope/copyright"
chmod -R u+w,go=rX "$root"

# dpkg-shlibdeps works only in what looks like a source package.
printf 'Source: regscope\n\nPackage: regscope\nArchitecture: any\n' >"$stage/debian/control"
depends=$(cd "$stage" && dpkg-shlibdeps -O debian/regscope/usr/bin/regscope)

cat >"$root/DEBIAN/control" <<CONTROL
Package: regscope
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: $maintainer
Installed-Size: $(du -sk "$root/usr" | cut -f1)
Depends: ${depends#shlibs:Depends=}
Suggests: clang-22, llvm-22, zstd
Section: devel
Priority: optional
Description: explorer of register allocation in LLVM's AMDGPU back end
 Replays LLVM 22's greedy register allocator on MIR, step by step, shows
 register pressure and live ranges, and finds spills and copies that run
 under the wrong exec mask.
CONTROL
dpkg-deb --root-owner-group --build "$root" "$out"

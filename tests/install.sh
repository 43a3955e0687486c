#!/bin/sh
# Builds the last commit from a clone, installs it, packs it, deletes the clone, and then uses the
# installed and the packed copy from another folder.
set -eu

top=$(git rev-parse --show-toplevel)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
    echo "test-install: $*" >&2
    exit 1
}

git clone --quiet "file://$top" clone
in_clone() {
    make -C clone BUILD=build "$@" >>make.log 2>&1 || { cat make.log; fail "make $* failed"; }
}

in_clone install DESTDIR="$work/staged here" PREFIX=/opt/regscope
[ "$(find "staged here/opt/regscope" -type f | wc -l)" = 5 ] || fail "install left other than 5 files"
in_clone uninstall DESTDIR="$work/staged here" PREFIX=/opt/regscope
[ -z "$(find "staged here" -type f)" ] || fail "uninstall left files behind"

in_clone install PREFIX="$work/prefix"
in_clone dist deb
tar -xzf clone/build/regscope-*.tar.gz
make -C regscope-* -n >/dev/null || fail "the source archive cannot be built"
dpkg-deb --field clone/build/regscope_*.deb Depends | grep -q libtree-sitter ||
    fail "the package does not depend on its libraries"
dpkg-deb --extract clone/build/regscope_*.deb package
cmp clone/NOTICE package/usr/share/doc/regscope/copyright || fail "the package lacks the notices"
rm -rf clone regscope-*

for regscope in "$work/prefix/bin/regscope" "$work/package/usr/bin/regscope"; do
    "$regscope" learn | grep -q eviction || fail "$regscope lists no lessons"
    status=0
    "$regscope" check package/usr/share/doc/regscope/samples/exec-zero-spill.mir >found || status=$?
    if [ "$status" != 1 ] || ! grep -q 'error:.*bb\.' found; then
        fail "$regscope check missed the wrong spill"
    fi
done
echo "The installed copy and the package work without the sources."

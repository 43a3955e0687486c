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
[ "$(find "staged here/opt/regscope" -type f ! -path '*/share/doc/*' | wc -l)" = 5 ] ||
    fail "install left other than 5 files beside the manual"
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
for root in prefix package/usr; do
    for part in README.md docs samples; do
        diff -r "clone/$part" "$root/share/doc/regscope/$part" || fail "$root lacks some of $part"
    done
done
rm -rf clone regscope-*

# Prints the first block of that language in the installed teacher's page.
from_manual() {
    awk -v fence="$(printf '\140\140\140')" -v language="$1" \
        'inside && $0 == fence { exit } inside; $0 == fence language { inside = 1 }' \
        "$manual/docs/teaching.md"
}

follow_teachers_page() {
    from_manual c >blend.cl
    from_manual markdown >blend.md
    "$regscope" learn blend.md --size=80x24 --keys=s >screen
    grep -q 'One register short' screen || fail "$regscope did not open the manual's lesson"
    "$regscope" learn blend.md --format=html >blend.html
    grep -q '<title>One register short' blend.html || fail "$regscope did not export it"
}

for root in "$work/prefix" "$work/package/usr"; do
    regscope=$root/bin/regscope
    manual=$root/share/doc/regscope
    "$regscope" learn | grep -q eviction || fail "$regscope lists no lessons"
    if command -v clang-22 >/dev/null; then
        follow_teachers_page
    else
        echo "Skipped the manual's lesson, which needs clang-22."
    fi
    status=0
    "$regscope" check "$manual/samples/exec-zero-spill.mir" >found || status=$?
    if [ "$status" != 1 ] || ! grep -q 'error:.*bb\.' found; then
        fail "$regscope check missed the wrong spill"
    fi
done
echo "The installed copy and the package work without the sources."

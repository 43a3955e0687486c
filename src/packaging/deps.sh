#!/bin/sh
# deps.sh GOAL...: installs the Debian packages that these make goals need and that are missing.
# The word `ci` adds a second compiler, and the tools without which some tests are skipped.
# The word `compilers` adds those that source and IR need.
# A need is met by whatever provides it, so a library from elsewhere is not installed again.
set -eu

missing=

need() { # PACKAGE TEST...
    package=$1
    shift
    if ! "$@" >/dev/null 2>&1; then
        case " $missing " in *" $package "*) ;; *) missing="$missing $package" ;; esac
    fi
}

program() { # PACKAGE PROGRAM
    need "$1" command -v "$2"
}

library() { # PACKAGE PKG-CONFIG-NAME
    need "$1" "${PKG_CONFIG:-pkg-config}" --exists "$2"
}

has_c_library() {
    # CC may hold several words, such as `ccache gcc`.
    echo '#include <stdio.h>' | ${CC:-cc} -E -
}

llvm_and_corpus() {
    program python3 python3
    program llvm-22 llc-22
    need libclc-22 test -f /usr/lib/clc/amdgcn-amd-amdhsa.bc
}

object_tools() {
    program lld-22 ld.lld-22
    program clang-tools-22 clang-offload-bundler-22
    program zstd zstd
}

llvm_libraries() {
    program g++ g++
    need llvm-22-dev test -f /usr/lib/llvm-22/lib/libLLVMAMDGPUCodeGen.a
    library libzstd-dev libzstd
    library zlib1g-dev zlib
}

need build-essential has_c_library
program make make
program pkg-config "${PKG_CONFIG:-pkg-config}"
library libncurses-dev ncursesw
library libyaml-dev yaml-0.1
library libtree-sitter-dev tree-sitter
library libjansson-dev jansson
library libarchive-dev libarchive
library libcmark-dev libcmark

for goal; do
    case $goal in
    test | sanitize | races)
        program tmux tmux
        ;;
    lint | format)
        for tool in clang-format clang-tidy shellcheck black flake8 mypy; do
            program "$tool" "$tool"
        done
        program groff-base groff
        program eslint eslint
        program node-typescript tsc
        ;;
    compilers)
        program clang-22 clang-22
        program llvm-22 llc-22
        program zstd zstd
        ;;
    tables | check-tables)
        llvm_libraries
        ;;
    parity | parity-compiles)
        llvm_and_corpus
        llvm_libraries
        program clang-22 clang-22
        ;;
    faults)
        llvm_and_corpus
        ;;
    reductions)
        llvm_and_corpus
        program llvm-22-tools FileCheck-22
        ;;
    forms)
        llvm_and_corpus
        object_tools
        ;;
    fuzz)
        program llvm-22 llvm-mc-22
        object_tools
        program clang-22 clang-22
        need libclang-rt-22-dev test -d /usr/lib/llvm-22/lib/clang/22/lib/linux
        ;;
    bench)
        llvm_and_corpus
        need time env time --version
        ;;
    deb | dist | test-install)
        program dpkg-dev dpkg-shlibdeps
        program git git
        ;;
    ci)
        program clang clang
        program llvm-19 llc-19
        object_tools
        need ncurses-term infocmp xterm-direct
        program zsh zsh
        program fish fish
        program chromium chromium
        ;;
    esac
done

[ -n "$missing" ] || exit 0
if ! command -v apt-get >/dev/null; then
    echo "There is no apt-get here. Install what Debian calls:$missing" >&2
    exit 1
fi
as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
if [ -n "$as_root" ] && ! command -v sudo >/dev/null; then
    echo "There is no sudo here. As root, run: apt-get install$missing" >&2
    exit 1
fi

echo "Installing$missing"
$as_root apt-get update -qq || echo "Going on with the package lists that could be read." >&2
# shellcheck disable=SC2086 # one word for each package
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing

# shellcheck shell=bash
# Debian 13 folders, kept between runs, in which Wine and the Debian package run apart from this system.
# Sourced by the other scripts. Needs root and debootstrap.
set -euo pipefail

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
CACHE=${MEDIAPLANNER_BUILD_CACHE:-$HOME/.cache/mediaplanner-build}
export LC_ALL=C.UTF-8 DEBIAN_FRONTEND=noninteractive

# in_debian NAME COMMAND...: sees the checkout at /checkout, and the cache at /cache.
# shellcheck disable=SC2016
in_debian() {
    unshare --mount bash -ec '
        debian=$1 checkout=$2 cache=$3
        shift 3
        mkdir -p "$debian"/{checkout,cache}
        mount --rbind /proc "$debian/proc"
        mount --rbind /dev "$debian/dev"
        mount --bind "$checkout" "$debian/checkout"
        mount --bind "$cache" "$debian/cache"
        exec chroot "$debian" env --chdir=/checkout PATH=/usr/sbin:/usr/bin "$@"
    ' in_debian "$CACHE/$1" "$ROOT" "$CACHE" "${@:2}"
}

# make_debian NAME [PACKAGE...]
make_debian() {
    [[ -e $CACHE/$1.ready ]] && return
    rm -rf --one-file-system "${CACHE:?}/$1"
    mkdir -p "$CACHE"
    debootstrap --variant=minbase trixie "$CACHE/$1"
    in_debian "$1" apt-get update
    in_debian "$1" apt-get install --yes --no-install-recommends "${@:2}"
    touch "$CACHE/$1.ready"
}

# in_wine COMMAND...: works in the prefix $CACHE/$PREFIX. Wine needs a pipe for its output.
# Its own C and C++ runtimes are switched off: numpy aborts on them, and they would hide a missing library.
in_wine() {
    local runtimes='ucrtbase=n,b;msvcp140,msvcp140_1,msvcp140_2,vcruntime140,vcruntime140_1,vcomp140=n'
    in_debian wine env WINEPREFIX="/cache/$PREFIX" WINEDEBUG=-all XDG_RUNTIME_DIR=/tmp \
        WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=;$runtimes" "$@" </dev/null 2>&1 | cat
}

make_prefix() {
    make_debian wine wine wine64 fonts-wine fonts-liberation fonts-wqy-microhei
    rm -rf "${CACHE:?}/$PREFIX"
    in_wine wine wineboot --init
    in_wine wineserver --wait
    cp "$CACHE/windows-python/ucrtbase.dll" "$CACHE/$PREFIX/drive_c/windows/system32/"
}

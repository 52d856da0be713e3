#!/bin/sh
# Installs what the make goals given as arguments need, and only what is missing.
set -eu

wanted() {
    for goal in $goals; do
        case " $* " in *" $goal "*) return 0 ;; esac
    done
    return 1
}
goals=$*

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    fedora="gcc make opencl-headers ocl-icd-devel jansson-devel gnuplot"
    arch="gcc make opencl-headers ocl-icd jansson gnuplot"
    if wanted test; then
        fedora="$fedora pocl libcmocka-devel bats jq oclgrind clang libxml2 python3-jsonschema"
        arch="$arch pocl cmocka bats jq clang libxml2 python-jsonschema"
    fi
    echo "This is not Debian, so nothing was installed. If the build fails, run one of:"
    echo "  sudo dnf install $fedora"
    echo "  sudo pacman -S --needed $arch"
    echo "Leave ocl-icd out if you have an OpenCL loader, and add pocl if you have no driver."
    exit 0
fi

missing=
need() {
    for package; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing="$missing $package"
    done
}

command -v "${CC:-cc}" >/dev/null || need gcc
command -v gnuplot >/dev/null || need gnuplot-nox fonts-dejavu-core
need libc6-dev libjansson-dev opencl-c-headers

# The Makefile links a loader that is there even without its development package, which would
# bring Debian's loader along.
has_loader() {
    PATH=$PATH:/sbin:/usr/sbin ldconfig -p | grep -q 'libOpenCL\.so\.1 '
}
has_loader || need ocl-icd-opencl-dev

has_driver() {
    set -- /etc/OpenCL/vendors/*.icd
    [ -e "$1" ] || [ -n "${OCL_ICD_VENDORS:-}${OCL_ICD_FILENAMES:-}" ]
}
if wanted test || ! has_driver; then
    need pocl-opencl-icd
fi
if wanted test; then
    need libcmocka-dev bats jq oclgrind clang libxml2-utils python3-jsonschema locales procps
fi
if wanted lint format fuzz; then
    need clang-22 clang-format-22 clang-tidy-22 libclang-rt-22-dev shellcheck libcmocka-dev
fi
if wanted deb; then
    need dpkg-dev
fi
if wanted bench error-rates; then
    need jq
fi

if [ -z "$missing" ]; then
    exit 0
fi
echo "Installing:$missing"
as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
$as_root apt-get update -qq
# --no-remove stops apt from swapping one loader or driver for another.
# shellcheck disable=SC2086
$as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-remove --no-upgrade --no-install-recommends $missing

# shellcheck shell=bash
# Sourced by the other scripts. All that it prints goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# As Debian and Ubuntu name them.
build_packages=(build-essential cmake ninja-build libarchive-dev libbenchmark-dev libcmocka-dev
    libcsv-dev libcurl4-openssl-dev procps zlib1g-dev)

install_missing() {
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt-get. If the build fails, install its own packages for: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2 &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Builds a target in build/. Exits with 3, as an incomplete run does, if that fails.
build() {
    install_missing "${build_packages[@]}" || exit 3
    if [[ ! -f $root/build/build.ninja && ! -f $root/build/Makefile ]]; then
        cmake -S "$root" --preset default >&2 || exit 3
    fi
    cmake --build "$root/build" --parallel "$(nproc)" --target "$1" >&2 || exit 3
}

# shellcheck shell=bash
# Shared by tools/run and tools/check: installs what is missing, then builds in build/.
# It prints to stderr alone, so that stdout belongs to the program.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
build=$root/build

libraries=(ocl-icd-opencl-dev opencl-clhpp-headers libxxhash-dev libcli11-dev nlohmann-json3-dev
    libpng-dev libjpeg-dev libexif-dev)

say() {
    echo "clresample: $*" >&2
}

has_command() {
    command -v "$1" >/dev/null
}

has_package() {
    [[ $(dpkg-query --show --showformat='${db:Status-Status} ' "$1" 2>/dev/null) == installed* ]]
}

has_opencl_driver() {
    [[ -n ${OCL_ICD_VENDORS-}${OCL_ICD_FILENAMES-} ]] ||
        compgen -G '/etc/OpenCL/vendors/*.icd' >/dev/null
}

install_packages() {
    local as_root=()
    say "missing: $*"
    if ((EUID != 0)); then
        if ! has_command sudo; then
            say "install them as root, then try again: apt-get install $*"
            exit 1
        fi
        as_root=(sudo)
    fi
    say "installing them with ${as_root[*]:+sudo }apt-get"
    # One unreachable source fails the update, but may not be needed.
    "${as_root[@]}" apt-get update -qq >&2 || true
    if ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "$@" >&2 </dev/null; then
        say "could not install them; as root, run: apt-get install $*"
        exit 1
    fi
}

# The arguments are packages that are needed besides those of the command line. On a system
# without apt, CMake names what it cannot find.
install_missing() {
    has_command apt-get || return 0
    local missing=() package
    has_command "${CXX:-c++}" || missing+=(g++)
    has_command cmake || missing+=(cmake)
    has_command ninja || missing+=(ninja-build)
    for package in "${libraries[@]}" "$@"; do
        has_package "$package" || missing+=("$package")
    done
    has_opencl_driver || missing+=(pocl-opencl-icd)
    ((${#missing[@]} == 0)) || install_packages "${missing[@]}"
}

# A driver can be installed without its hardware.
ensure_device() {
    if has_command apt-get && ! has_package pocl-opencl-icd &&
        ! "$build/bin/clresample" devices &>/dev/null; then
        say "no OpenCL device works; PoCL runs on the CPU"
        install_packages pocl-opencl-icd
    fi
}

configure() {
    if has_command ninja; then
        export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}
    fi
    cmake -S "$root" -B "$build" --log-level=WARNING "$@" >&2
}

is_configured() {
    [[ -f $build/build.ninja || -f $build/Makefile ]]
}

cores() {
    nproc 2>/dev/null || getconf _NPROCESSORS_ONLN
}

build_target() {
    cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(cores)}" --target "$1" >&2
}

# Runs a command while no other of these scripts is building.
locked() {
    mkdir -p "$build"
    (
        if has_command flock; then
            flock 9
        fi
        "$@" 9>&-
    ) 9>"$build/.lock"
}

# shellcheck shell=bash
# Shared by ./run and ./benchmark, whose first argument is the library's build folder.

here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
deps=$(realpath "$here/../../..")/.deps
older=8646
newer=9222

if [[ ! -f ${1-}/test/CTestTestfile.cmake ]]; then
    echo "BUILD_DIR must be a shared build configured with -DCLRESAMPLE_BUILD_TESTS=ON." >&2
    exit 2
fi
build=$(realpath "$1")

install_llama() {
    local prefix=$deps/llama.cpp-$1
    [[ ! -f $prefix/installed ]] || return 0
    echo "Installing llama.cpp $1 into $prefix (0.9 GB)." >&2
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge \
        "llama.cpp=$1=cpu*" >&2
    touch "$prefix/installed"
}

# Arguments: the llama.cpp release, and the target.
build_against() {
    local folder=$build/plugins/ggml-$1
    cmake -S "$here" -B "$folder" -GNinja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
        -DLIBRARY_BUILD="$build" -Dggml_ROOT="$deps/llama.cpp-$1" >&2
    cmake --build "$folder" --target "$2" >&2
}

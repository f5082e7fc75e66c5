# shellcheck shell=bash
# Shared by ./run and ./benchmark, whose first argument is the library's build folder.

here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
deps=$(realpath "$here/../../..")/.deps
older=8646
newer=9222
newest=python-0.3.38  # PyPI's llama-cpp-python, which has ggml 1.0.0

if [[ ! -f ${1-}/test/CTestTestfile.cmake ]]; then
    echo "BUILD_DIR must be a shared build configured with -DCLRESAMPLE_BUILD_TESTS=ON." >&2
    exit 2
fi
build=$(realpath "$1")

install_llama() {
    local prefix=$deps/llama.cpp-$1
    [[ ! -f $prefix/installed ]] || return 0
    echo "Installing llama.cpp $1 into $prefix." >&2
    rm -rf "$prefix"
    if [[ $1 == python-* ]]; then
        # It has no wheel. pip is quickest with the libraries alone, unoptimised.
        python3 -m venv "$prefix/pip"
        "$prefix/pip/bin/pip" install --quiet --no-deps --no-cache-dir --target "$prefix" \
            --config-settings=cmake.{source-dir=vendor/llama.cpp,build-type=None} \
            --config-settings=cmake.define.{LLAMA_BUILD_COMMON,LLAMA_BUILD_APP,GGML_NATIVE}=OFF \
            --config-settings=cmake.define.CMAKE_PROJECT_llama.cpp_INCLUDE="$here/without_llama.cmake" \
            --config-settings=cmake.define.CMAKE_INSTALL_RPATH=\$ORIGIN \
            "llama-cpp-python==${1#python-}" >&2
    else
        micromamba create --quiet --yes --prefix "$prefix" --override-channels \
            --channel conda-forge "llama.cpp=$1=cpu*" >&2
    fi
    touch "$prefix/installed"
}

# Arguments: the llama.cpp release, and the target.
build_against() {
    local folder=$build/plugins/ggml-$1
    cmake -S "$here" -B "$folder" -GNinja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
        -DLIBRARY_BUILD="$build" -Dggml_ROOT="$deps/llama.cpp-$1" >&2
    cmake --build "$folder" --target "$2" >&2
}

# shellcheck shell=bash
# Shared by ./run and ./benchmark, whose first argument is the library's build folder. Installs
# ONNX Runtime into .deps and builds the plugin for it.

here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
root=$(realpath "$here/../../..")
version=1.24.2
prefix=$root/.deps/onnxruntime-$version
python=$root/.deps/peers/bin/python

if [[ ! -f ${1-}/test/CTestTestfile.cmake ]]; then
    echo "BUILD_DIR must be a shared build configured with -DCLRESAMPLE_BUILD_TESTS=ON." >&2
    exit 2
fi
build=$(realpath "$1")
shift

# Installs the pinned Python and builds the library, and then runs no test.
"$root/test/peers/run" "$build" --version >&2
if [[ ! -f $prefix/installed ]]; then
    echo "Installing ONNX Runtime $version into $prefix." >&2
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge \
        "onnxruntime-cpp=$version=*cpu" >&2
    touch "$prefix/installed"
fi

cmake -S "$here" -B "$build/plugins/onnxruntime" -GNinja --log-level=WARNING \
    -DCMAKE_BUILD_TYPE=Release -DLIBRARY_BUILD="$build" -Donnxruntime_ROOT="$prefix" >&2
cmake --build "$build/plugins/onnxruntime" >&2
export CLRESAMPLE_BUILD_DIR=$build

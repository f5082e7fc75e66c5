// Any bytes are either refused, or give an array that survives being written and read again.
#include "files/npy.hpp"

#include <cstdlib>
#include <stdexcept>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace clresample::cli;
    Array array;
    try {
        array = decode_npy(Bytes(data, data + size));
    } catch (const std::runtime_error&) {
        return 0;
    }
    const Array again = decode_npy(encode_npy(array));
    if (again.type != array.type || again.boolean != array.boolean || again.shape != array.shape ||
        again.bytes != array.bytes) {
        std::abort();
    }
    return 0;
}

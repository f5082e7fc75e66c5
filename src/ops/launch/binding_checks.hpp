#pragma once

#include "device/device.hpp"
#include "ops/launch/operands.hpp"

namespace clrs {

inline void check_call(cl_int code, const char* function) {
    if (code != CL_SUCCESS) {
        throw cl::Error(code, function);
    }
}

void check_queue(const Device& device, cl_command_queue queue);

// Refuses a tensor, with element [0, 0, ...] at `offset`, that leaves a block of `size` bytes.
void check_fits_block(const clrs_tensor& tensor, const char* name, uint64_t offset, uint64_t size);

// Refuses tensors in one block of memory that cannot be shown to share no byte.
void check_disjoint(const clrs_tensor& written, const char* written_name, uint64_t written_address,
                    const clrs_tensor& other, const char* other_name, uint64_t other_address);

// Each object is of the right kind and large enough, and nothing written overlaps anything else.
// Returns the bindings to launch with: OpenCL leaves a write to one of two overlapping views
// undefined, whichever bytes are used, so such sub-buffers give way to their parent.
Bindings check_bindings(const Device& device, const Operands& operands, uint64_t scratch_bytes,
                        Bindings bindings);

}  // namespace clrs

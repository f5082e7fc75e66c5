// A kernel that is quick to compile, for testing programs and the cache apart from any operation.
#pragma once

#include "device/program.hpp"
#include "device/selection.hpp"

#include <cstdlib>

namespace ramp {

inline constexpr const char* source = R"(
typedef struct { int count; } Parameters;
kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void ramp(global int* out, Parameters parameters) {
    const int i = get_global_id(0);
    if (i < parameters.count) {
        out[i] = i * STEP;
    }
})";

inline clrs::ProgramSpec spec(int step = 1, size_t group_size = 4) {
    return {"ramp",
            source,
            clrs::concatenate("-D STEP=", step, " -D GROUP_SIZE=", group_size),
            {clrs::MemoryArgument::buffer},
            sizeof(cl_int),
            group_size};
}

inline std::shared_ptr<clrs::Device> open_device() {
    const char* selector = std::getenv("CLRESAMPLE_TEST_DEVICE");
    return clrs::open_device(selector != nullptr ? selector : "");
}

// Whether a launch writes 0, step, 2 step, ...
inline bool is_right(const clrs::Device& device, const clrs::Program& program, int step = 1,
                     cl_int count = 10) {
    std::vector<cl_int> values(count, -1);
    const size_t bytes = values.size() * sizeof(cl_int);
    const clrs::cl::Buffer out(device.context(), CL_MEM_COPY_HOST_PTR, bytes, values.data());
    const size_t groups = count / program.spec().group_size + 1;
    program.launch(device.queue()(), &out(), &count, {groups, 1, 1}, 0, nullptr, nullptr);
    device.queue().enqueueReadBuffer(out, CL_TRUE, 0, bytes, values.data());
    for (cl_int i = 0; i < count; ++i) {
        if (values[i] != i * step) {
            return false;
        }
    }
    return true;
}

}  // namespace ramp

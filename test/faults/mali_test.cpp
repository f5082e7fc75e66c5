// clrs_run on a driver with cl_arm_import_memory_host, as that extension's text describes it.
#include "faults/driver.hpp"
#include "faults/work.hpp"
#include "support/catch.hpp"

#include <array>
#include <set>

using driver::Replacement;

namespace {

using Addresses = std::set<const void*>;

struct Mali {
    bool refuses = false;
    Addresses imported, lent;
    std::set<cl_mem> unmappable;
} mali;

// PoCL works in the very bytes that it is lent.
cl_mem import_memory(cl_context context, cl_mem_flags flags, const cl_import_properties_arm* type,
                     void* memory, size_t bytes, cl_int* code) {
    if (mali.refuses || type != nullptr) {
        *code = CL_INVALID_OPERATION;
        return nullptr;
    }
    cl_mem buffer = clCreateBuffer(context, flags | CL_MEM_USE_HOST_PTR, bytes, memory, code);
    mali.lent.erase(memory);
    mali.imported.insert(memory);
    mali.unmappable.insert(buffer);
    return buffer;
}

}  // namespace

TEST_CASE("clrs_run imports host memory on Mali, and lends what cannot be imported") {
    if (!ramp::open_device()->capabilities().is_cpu) {
        WARN("only a CPU device can stand in for Mali");
        return;
    }
    mali = {};
    const auto references = driver::references();
    const driver::Answer extensions(
        CL_DEVICE_EXTENSIONS, std::string("cl_arm_import_memory cl_arm_import_memory_host") + '\0');
    const Replacement lookup(
        clGetExtensionFunctionAddressForPlatform, [](cl_platform_id, const std::string& name) {
            return name == "clImportMemoryARM" ? reinterpret_cast<void*>(import_memory) : nullptr;
        });
    const Replacement lend(clCreateBuffer, [](cl_context context, cl_mem_flags flags, size_t bytes,
                                              void* host, cl_int* code) {
        if ((flags & CL_MEM_USE_HOST_PTR) != 0) {
            mali.lent.insert(host);
        }
        return clCreateBuffer(context, flags, bytes, host, code);
    });
    const Replacement map(clEnqueueMapBuffer,
                          [](cl_command_queue queue, cl_mem buffer, auto... rest) {
                              CHECK(mali.unmappable.count(buffer) == 0);
                              return clEnqueueMapBuffer(queue, buffer, rest...);
                          });

    alignas(4096) static const std::array<float, 2> in{1, 2};
    alignas(4096) static std::array<float, 5> out;
    const auto doubled_at = [](float* start) {
        out.fill(0);
        runtime_on(*ramp::open_device())
            .run(clresample::Resize(CLRS_LIKE_EXACT, CLRS_MODE_NEAREST),
                 clresample::Tensor(CLRS_F32, {1, 1, 1, 2}),
                 clresample::Tensor(CLRS_F32, {1, 1, 1, 4}), {in.data(), 8, start, 16});
        return std::vector(start, start + 4) == std::vector<float>{1, 1, 2, 2};
    };
    SECTION("aligned") {
        CHECK(doubled_at(out.data()));
        CHECK(mali.imported == Addresses{in.data(), out.data()});
        CHECK(mali.lent.empty());
    }
    SECTION("inside a cache line") {
        CHECK(doubled_at(&out[1]));
        CHECK(mali.imported == Addresses{in.data()});
        CHECK(mali.lent == Addresses{&out[1]});
    }
    SECTION("refused") {
        mali.refuses = true;
        CHECK(doubled_at(out.data()));
        CHECK(mali.lent == Addresses{in.data(), out.data()});
    }
    CHECK((driver::references() == references));
}

// docs/examples/shared_memory.c, on drivers that do what each extension's text says.
#include "faults/driver.hpp"
#include "faults/work.hpp"
#include "support/catch.hpp"

extern "C" {
#include "shared_memory.h"
}

#include <sys/mman.h>
#include <unistd.h>

#include <array>

using driver::Replacement;

struct AHardwareBuffer {
    int descriptor;
};

namespace {

constexpr size_t frame_bytes = 8;
constexpr size_t padding_bytes = 64;

std::vector<std::string> calls;

// A memory file stands for the camera's buffer. What is written after the import must be seen.
class Camera {
public:
    explicit Camera(size_t bytes) { REQUIRE(ftruncate(buffer.descriptor, off_t(bytes)) == 0); }
    Camera(const Camera&) = delete;
    Camera& operator=(const Camera&) = delete;
    ~Camera() { close(buffer.descriptor); }

    void capture(std::array<float, 2> row) const {
        REQUIRE(pwrite(buffer.descriptor, row.data(), frame_bytes, 0) == frame_bytes);
    }

    AHardwareBuffer buffer{memfd_create("camera", 0)};
};

cl_mem map_file(cl_context context, int descriptor, size_t bytes) {
    void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    CHECK(pages != MAP_FAILED);
    return clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, bytes, pages, nullptr);
}

cl_mem import_on_mali(cl_context context, cl_mem_flags flags,
                      const cl_import_properties_arm* properties, void* memory, size_t bytes,
                      cl_int* /*code*/) {
    CHECK(flags == CL_MEM_READ_ONLY);
    CHECK(properties[0] == CL_IMPORT_TYPE_ARM);
    CHECK(properties[2] == 0);
    calls.push_back(std::map<cl_import_properties_arm, std::string>{
        {CL_IMPORT_TYPE_DMA_BUF_ARM, "arm dma-buf"},
        {CL_IMPORT_TYPE_ANDROID_HARDWARE_BUFFER_ARM, "arm android"}}[properties[1]]);
    // A pointer to the descriptor, or the hardware buffer that starts with it.
    return map_file(context, *static_cast<int*>(memory), bytes);
}

cl_mem create_on_adreno(cl_context context, cl_mem_flags flags, size_t bytes, void* host,
                        cl_int* code) {
    if ((flags & CL_MEM_EXT_HOST_PTR_QCOM) == 0) {
        return clCreateBuffer(context, flags, bytes, host, code);
    }
    CHECK((flags & CL_MEM_USE_HOST_PTR) != 0);
    const auto* head = static_cast<cl_mem_ext_host_ptr*>(host);
    CHECK(head->host_cache_policy == CL_MEM_HOST_UNCACHED_QCOM);
    if (head->allocation_type == CL_MEM_ION_HOST_PTR_QCOM) {
        calls.emplace_back("qcom ion");
        return map_file(context, static_cast<cl_mem_ion_host_ptr*>(host)->ion_filedesc, bytes);
    }
    CHECK(head->allocation_type == 0x4119);
    calls.emplace_back("qcom android");
    return map_file(context, (*reinterpret_cast<AHardwareBuffer* const*>(head + 1))->descriptor,
                    bytes);
}

template <bool acquires>
cl_int hand_over(cl_command_queue /*queue*/, cl_uint count, const cl_mem* objects,
                 cl_uint /*wait_count*/, const cl_event* /*wait_list*/, cl_event* /*event*/) {
    CHECK((count == 1 && objects[0] != nullptr));
    calls.emplace_back(acquires ? "acquire" : "release");
    return CL_SUCCESS;
}

void* find_function(cl_platform_id /*platform*/, const char* name) {
    return std::map<std::string, void*>{
        {"clImportMemoryARM", reinterpret_cast<void*>(import_on_mali)},
        {"clEnqueueAcquireExternalMemObjectsKHR", reinterpret_cast<void*>(hand_over<true>)},
        {"clEnqueueReleaseExternalMemObjectsKHR", reinterpret_cast<void*>(hand_over<false>)}}[name];
}

}  // namespace

// OpenCL 3.0, which these tests' headers do not declare.
extern "C" cl_mem clCreateBufferWithProperties(cl_context context, const cl_ulong* properties,
                                               cl_mem_flags flags, size_t bytes, void* host,
                                               cl_int* /*code*/) {
    CHECK(properties[0] == CL_EXTERNAL_MEMORY_HANDLE_DMA_BUF_KHR);
    CHECK(properties[2] == 0);
    CHECK((flags == CL_MEM_READ_ONLY && host == nullptr));
    calls.emplace_back("khr dma-buf");
    cl_mem buffer = map_file(context, static_cast<int>(properties[1]), bytes);
    close(static_cast<int>(properties[1]));
    return buffer;
}

TEST_CASE("the example imports a camera's buffer by each extension") {
    const auto device = ramp::open_device();
    if (!device->capabilities().is_cpu) {
        WARN("only a CPU device works in the pages that it is lent");
        return;
    }
    using Calls = std::vector<std::string>;
    const auto [extension, is_android, spare_bytes, expected] =
        GENERATE(table<std::string, bool, size_t, Calls>({
            {"cl_arm_import_memory_dma_buf", false, 0, {"arm dma-buf", "launch"}},
            {"cl_arm_import_memory_android_hardware_buffer", true, 0, {"arm android", "launch"}},
            {"cl_khr_external_memory_dma_buf",
             false,
             0,
             {"khr dma-buf", "acquire", "launch", "release"}},
            {"cl_qcom_ion_host_ptr", false, padding_bytes, {"qcom ion", "launch"}},
            {"cl_qcom_ion_host_ptr", false, padding_bytes - 1, {}},
            {"cl_qcom_android_ahardwarebuffer_host_ptr", true, 0, {"qcom android", "launch"}},
            {"cl_arm_import_memory_dma_buf", true, 0, {}},
        }));
    CAPTURE(extension, is_android, spare_bytes);

    clrs_runtime* made = nullptr;
    REQUIRE(share_context(device->queue()(), nullptr, &made, nullptr) == CLRS_OK);
    const std::shared_ptr<clrs_runtime> runtime(made, clrs_runtime_release);
    const clresample::Resize resize(CLRS_LIKE_EXACT, CLRS_MODE_NEAREST);
    const clresample::Tensor from(CLRS_F32, {1, 1, 1, 2});
    const clresample::Tensor to(CLRS_F32, {1, 1, 1, 4});
    clrs_plan* planned = nullptr;
    REQUIRE(clrs_resize_plan(made, &resize, &from, &to, &planned, nullptr) == CLRS_OK);
    const clresample::Plan plan(planned);
    const cl::Buffer model_input(device->context(), CL_MEM_READ_WRITE, 16);

    const driver::Answer extensions(CL_DEVICE_EXTENSIONS, extension + '\0');
    const driver::Answer padding(CL_DEVICE_EXT_MEM_PADDING_IN_BYTES_QCOM, padding_bytes);
    const Replacement lookup(clGetExtensionFunctionAddressForPlatform, find_function);
    const Replacement create(clCreateBuffer, create_on_adreno);
    const Replacement launch(clEnqueueNDRangeKernel, [](auto... arguments) {
        calls.emplace_back("launch");
        return clEnqueueNDRangeKernel(arguments...);
    });
    calls.clear();

    Camera camera(frame_bytes + spare_bytes);
    const ImportedFrame frame = is_android
                                    ? import_hardware_buffer(made, &camera.buffer, frame_bytes)
                                    : import_dma_buf(made, camera.buffer.descriptor, frame_bytes);
    const cl::Buffer owner(frame.buffer);
    if (frame.buffer != nullptr) {
        camera.capture({3, 5});
        REQUIRE(enqueue_frame(made, planned, device->queue()(), frame, model_input(), nullptr) ==
                CLRS_OK);
        std::vector<float> result(4);
        device->queue().enqueueReadBuffer(model_input, CL_TRUE, 0, 16, result.data());
        CHECK(result == std::vector<float>{3, 3, 5, 5});
    }
    CHECK(calls == expected);
}

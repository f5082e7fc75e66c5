#include "bench/floor.hpp"

#include "bench/device.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace clresample::bench {
namespace {

struct BufferShape {
    std::size_t group_size;
    cl_uint steps;
};

// The last suits CPUs, and is the only one that a GPU does not try.
constexpr std::array<BufferShape, 5> buffer_shapes{
    {{64, 1}, {256, 1}, {256, 4}, {512, 2}, {1, 16384}}};
constexpr std::array<std::array<std::size_t, 2>, 4> image_groups{
    {{64, 1}, {8, 8}, {16, 16}, {32, 4}}};

constexpr std::int64_t image_width = 8192;
constexpr std::int64_t texels_per_item = 4;
constexpr std::int64_t lanes = 4;
constexpr std::size_t block_elements = 1 << 16;

// read_imagef takes all of these, so that one kernel serves every texel size.
Tensor copied_image(clrs_type type, std::int64_t width, std::int64_t height) {
    Tensor tensor(type, {1, lanes, height, width}, CLRS_LAYOUT_MNN_IMAGE);
    if (type == CLRS_U8) {
        tensor.image_format.image_channel_data_type = CL_UNORM_INT8;
    }
    return tensor;
}

std::int64_t power_of_two_within(std::uint64_t limit, std::int64_t wanted) {
    while (static_cast<std::uint64_t>(wanted) > limit) {
        wanted /= 2;
    }
    return wanted;
}

// One copy between two tensors, tried with several launch shapes.
class CopyContest {
public:
    CopyContest(Workbench& workbench, const char* kernel, const Tensor& tensor)
        : workbench_(workbench),
          kernel_(workbench.kernel(kernel)),
          from_(workbench, tensor),
          to_(workbench, tensor),
          bytes_moved_(2.0 * static_cast<double>(tensor.extent().bytes)) {
        from_.fill(random_elements(tensor.type, block_elements));
        kernel_.setArg(0, from_.object());
        kernel_.setArg(1, to_.object());
    }

    cl::Kernel& kernel() { return kernel_; }

    void enter(const cl::NDRange& items, const cl::NDRange& group, double seconds) {
        const std::size_t* sizes = group;
        if (sizes[0] * sizes[1] >
            kernel_.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(workbench_.device())) {
            return;
        }
        const Action launch = [&] {
            workbench_.queue().enqueueNDRangeKernel(kernel_, cl::NullRange, items, group);
        };
        launch();  // the driver may compile here
        best_ = std::min(best_, workbench_.milliseconds_per(launch, seconds));
    }

    [[nodiscard]] double bandwidth() const { return bytes_moved_ / best_; }

private:
    Workbench& workbench_;
    cl::Kernel kernel_;
    DeviceTensor from_, to_;
    double bytes_moved_;
    double best_ = std::numeric_limits<double>::infinity();
};

}  // namespace

double Floor::buffer_bandwidth() {
    if (buffer_bandwidth_ == 0) {
        buffer_bandwidth_ = measure_buffers();
    }
    return buffer_bandwidth_;
}

double Floor::bandwidth(const Workload& workload) {
    if (destination_tensor(workload).storage == CLRS_BUFFER) {
        return buffer_bandwidth();
    }
    const std::size_t size = clrs_type_size(workload.destination_type);
    if (image_bandwidths_.count(size) == 0) {
        const double measured = measure_images(size == 1   ? CLRS_U8
                                               : size == 2 ? CLRS_F16
                                                           : CLRS_F32);
        image_bandwidths_[size] = measured;
    }
    return image_bandwidths_[size];
}

std::int64_t Floor::copied_bytes() const {
    const cl::Device& device = workbench_.device();
    const cl_ulong limit = std::min(device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(),
                                    device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>() / 8);
    return power_of_two_within(limit, is_gpu(device()) ? 512 << 20 : 256 << 20);
}

double Floor::measure_buffers() {
    const std::int64_t bytes = copied_bytes();
    CopyContest contest(workbench_, "copy_buffer", Tensor(CLRS_F32, {bytes / 4}));
    for (const auto& [group_size, steps] : buffer_shapes) {
        if (group_size > 1 || !is_gpu(workbench_.device()())) {
            contest.kernel().setArg(2, steps);
            contest.enter(bytes / sizeof(cl_uint4) / steps, group_size, seconds_ / 2);
        }
    }
    return contest.bandwidth();
}

double Floor::measure_images(clrs_type type) {
    const cl::Device& device = workbench_.device();
    const std::int64_t width =
        power_of_two_within(device.getInfo<CL_DEVICE_IMAGE2D_MAX_WIDTH>(), image_width);
    const std::int64_t height =
        power_of_two_within(device.getInfo<CL_DEVICE_IMAGE2D_MAX_HEIGHT>(),
                            copied_bytes() / (width * lanes * clrs_type_size(type)));
    CopyContest contest(workbench_, "copy_image", copied_image(type, width, height));
    // A CPU driver's image reads are slow whatever the shape, so one tells all.
    const std::size_t shapes = is_gpu(device()) ? image_groups.size() : 1;
    for (std::size_t i = 0; i < shapes; ++i) {
        contest.enter(cl::NDRange(width, height / texels_per_item),
                      cl::NDRange(image_groups[i][0], image_groups[i][1]), seconds_ / 2);
    }
    return contest.bandwidth();
}

}  // namespace clresample::bench

#include "ops/launch/target.hpp"

#include "common/failure.hpp"
#include "tensor/frame.hpp"
#include "tensor/image_format.hpp"
#include "tensor/overlap.hpp"
#include "tensor/tensor.hpp"

#include <algorithm>
#include <cstdlib>

namespace clrs {
namespace {

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

}  // namespace

Overrides Overrides::from_environment() {
    return {environment("CLRESAMPLE_DEVICE_CLASS"), environment("CLRESAMPLE_LAUNCH"),
            environment("CLRESAMPLE_TIER"), environment("CLRESAMPLE_TEST_TRACE") == "1"};
}

Target::Target(const Capabilities& capabilities, const Overrides& overrides)
    : device(capabilities),
      cpu_kernels(overrides.device_class == "cpu" ||
                  (capabilities.is_cpu && overrides.device_class != "gpu")),
      is_measured(capabilities.is_nvidia() || capabilities.is_cpu ||
                  !overrides.device_class.empty()),
      tier(overrides.tier == "plain"   ? CLRS_TIER_PLAIN
           : overrides.tier == "tuned" ? CLRS_TIER_TUNED
                                       : CLRS_TIER_AUTO),
      traces(overrides.traces),
      group_limit(capabilities.max_group_size),
      forced_shape(overrides.launch_shape) {}

LaunchShape Target::shape(const std::string& kind, const BuiltInShapes& built_in,
                          const std::string& finer_words) const {
    LaunchShape shape = built_in_shape(built_in, device, kind + finer_words);
    const std::string stored = tuned_shape ? tuned_shape(kind) : "";
    // A record that names no tier is from a release that had only this one.
    shape.plain = is_measured || !stored.empty() ? 0 : 1;
    shape = amend_shape(amend_shape(shape, stored), forced_shape);
    shape.group = static_cast<int>(std::min<size_t>(shape.group, group_limit));
    return shape;
}

int64_t Target::local_bytes() const {
    // A GPU gains nothing by copying from ordinary memory to ordinary memory.
    const bool is_useful = device.has_own_local_memory || device.is_cpu;
    return is_useful ? static_cast<int64_t>(device.local_memory_bytes) - reserved_local_bytes : 0;
}

int Target::affordable_repeats(int repeats, int64_t single_items) const {
    if (forced_shape.find("repeats=") != std::string::npos) {
        return repeats;
    }
    // Twice what an H100's multiprocessor holds at once; a CPU's thread needs only a few to share.
    const int64_t items_per_unit = cpu_kernels ? 8 : 4096;
    const int64_t enough = items_per_unit * static_cast<int64_t>(device.compute_units);
    while (repeats > 1 && single_items / repeats < enough) {
        repeats /= 2;
    }
    return repeats;
}

void Target::check_tensor(const clrs_tensor& tensor, const char* name, bool written) const {
    if (written && is_frame(tensor)) {
        fail(CLRS_UNSUPPORTED, name, " is a frame, which can only be a source");
    }
    if (is_yuv(tensor)) {
        for (const clrs_tensor& plane : planes_of(tensor)) {
            check_tensor(plane, name, false);
        }
        return;
    }
    if (written) {
        check_no_self_overlap(tensor, name);
    }
    if (!is_image(tensor)) {
        return;
    }
    if (device.max_image_width == 0) {
        fail(CLRS_UNSUPPORTED, name, " is an image, and ", device.name, " has no images");
    }
    const clrs_extent extent = extent_of(tensor);
    if (extent.width > device.max_image_width || extent.height > device.max_image_height) {
        fail(CLRS_IMAGE_TOO_LARGE, name, " needs an image of ", extent.width, "x", extent.height,
             " texels; the most on ", device.name, " is ", device.max_image_width, "x",
             device.max_image_height);
    }
    const auto& formats = written ? device.writable_formats : device.readable_formats;
    const cl_image_format wanted = tensor.image_format;
    if (std::none_of(formats.begin(), formats.end(),
                     [&](cl_image_format format) { return same_format(format, wanted); })) {
        fail(CLRS_UNSUPPORTED, device.name, " cannot ", written ? "write " : "read ", name,
             ".image_format (order 0x", std::hex, wanted.image_channel_order, ", type 0x",
             wanted.image_channel_data_type, ")");
    }
}

}  // namespace clrs

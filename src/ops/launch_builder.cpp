#include "ops/launch_builder.hpp"

#include "common/failure.hpp"
#include "ops/program_text.hpp"
#include "tensor/tensor.hpp"

#include <algorithm>

namespace clrs {
namespace {

// Below 2^31 by enough for a launch to be rounded up, or a column to be looked past.
constexpr int64_t narrow_limit = (int64_t{1} << 31) - (1 << 20);

// A launch of more groups continues in a second dimension.
constexpr int64_t max_groups_in_row = 1 << 20;

constexpr int least_register_budget = 32;

const char* image_kind(const clrs_tensor& tensor) {
    switch (tensor.image_format.image_channel_data_type) {
        case CL_FLOAT:
            return "IMAGE_FLOAT";
        case CL_HALF_FLOAT:
            return "IMAGE_HALF";
        case CL_UNORM_INT8:
        case CL_UNORM_INT16:
            return "IMAGE_UNORM";
        case CL_SIGNED_INT8:
        case CL_SIGNED_INT16:
        case CL_SIGNED_INT32:
            return "IMAGE_SIGNED";
        default:
            return element_size(tensor) == 8 ? "IMAGE_PAIRS" : "IMAGE_UNSIGNED";
    }
}

bool holds_runs(const clrs_tensor& tensor, int axis, int64_t run) {
    const int64_t adjacent = axis == tensor.packed_axis ? tensor.lanes : tensor.shape[axis];
    return is_adjacent(tensor, axis) && adjacent % run == 0 &&
           stride_bits_across(tensor, axis) % (run * element_size(tensor)) == 0;
}

}  // namespace

int ceil_log2(int64_t number) {
    int bits = 0;
    while ((int64_t{1} << bits) < number) {
        ++bits;
    }
    return bits;
}

// Granlund and Montgomery's round-up method.
Divider divider(int64_t value) {
    const int shift = ceil_log2(value);
    const uint64_t excess = (uint64_t{1} << shift) - value;
    return {static_cast<unsigned>(value), static_cast<unsigned>((excess << 32) / value + 1),
            static_cast<unsigned>(shift)};
}

Step to_step(int64_t number) {
    return {static_cast<int>(number), static_cast<int>(number >> 32)};
}

Step step_along(const clrs_tensor& tensor, int axis) {
    if (is_image(tensor)) {
        return {static_cast<int>(tensor.step_x[axis]), static_cast<int>(tensor.step_y[axis])};
    }
    return to_step(tensor.strides[axis] / element_size(tensor));
}

int lane_bits(const clrs_tensor& tensor, int axis) {
    return ceil_log2(lanes_on(tensor, axis));
}

unsigned stride_bits_across(const clrs_tensor& tensor, int axis) {
    int64_t bits = 0;
    for (int other = 0; other < CLRS_MAX_RANK; ++other) {
        bits |= other != axis || axis == tensor.packed_axis ? tensor.strides[other] : 0;
    }
    return static_cast<unsigned>(bits);
}

int shared_run_length(const clrs_tensor& source, const clrs_tensor& destination, int channel_axis) {
    for (int64_t run = 16 / std::max(element_size(source), element_size(destination)); run >= 4;
         run /= 2) {
        if (holds_runs(source, channel_axis, run) && holds_runs(destination, channel_axis, run)) {
            return static_cast<int>(run);
        }
    }
    return 1;
}

bool can_copy_bits(const clrs_tensor& source, const clrs_tensor& destination) {
    const bool half_image = source.type == CLRS_F16 && (is_image(source) || is_image(destination));
    return source.type == destination.type && !half_image;
}

LaunchBuilder::LaunchBuilder(const Target& target, std::string kernel) : target_(target) {
    launch_.program.source = program_text(kernel);
    launch_.program.kernel = std::move(kernel);
    launch_.program.memory_arguments.assign(launch_.operands.size(), MemoryArgument::buffer);
}

LaunchShape LaunchBuilder::choose_shape(const std::string& words) {
    launch_.kind = launch_.program.kernel + (words.empty() ? "" : " ") + words;
    const LaunchShape shape = target_.shape(launch_.kind);
    launch_.program.group_size = shape.group;
    if (target_.device.takes_register_budget && shape.registers >= least_register_budget) {
        define_if(true, "REGISTER_BUDGET");
        launch_.program.options += " -cl-nv-maxrregcount=" + std::to_string(shape.registers);
    }
    uses_ptx_ = target_.device.takes_ptx && shape.ptx != 0;
    define_if(uses_ptx_, "INLINE_PTX");
    prefetching_.lead_bytes = target_.device.compute_units * shape.prefetch << 10;
    return shape;
}

void LaunchBuilder::define(std::string_view name, std::string_view value) {
    define_if(true, name);
    launch_.program.options.append("=").append(value);
}

void LaunchBuilder::define_if(bool condition, std::string_view name) {
    std::string& options = launch_.program.options;
    if (condition) {
        options.append(options.empty() ? "-D " : " -D ").append(name);
    }
}

void LaunchBuilder::set_tensor(int argument, const std::string& role, const clrs_tensor& tensor) {
    define(role + "_TYPE", element_size(tensor) == 8 ? "b64" : element_type(tensor.type).name);
    prefetching_.traffic_bytes += stored_bytes(tensor);
    if (is_image(tensor)) {
        define(role + "_IMAGE", image_kind(tensor));
        launch_.program.memory_arguments[argument] =
            role == "DESTINATION" ? MemoryArgument::write_image : MemoryArgument::read_image;
    } else {
        wide_ |=
            static_cast<int64_t>(extent_of(tensor).bytes) / element_size(tensor) > narrow_limit;
    }
}

void LaunchBuilder::set_source(const clrs_tensor& tensor, Operand operand) {
    set_tensor(0, "SOURCE", tensor);
    launch_.operands[0] = operand;
}

void LaunchBuilder::set_destination(const clrs_tensor& tensor, Operand operand) {
    set_tensor(1, "DESTINATION", tensor);
    define("CELL", is_image(tensor) ? tensor.lanes : 1);
    launch_.operands[1] = operand;
}

void LaunchBuilder::set_coordinates(const clrs_tensor& tensor) {
    set_tensor(2, "COORDINATES", tensor);
    define_if(tensor.packed_axis >= 0, "COORDINATES_PACKED");
    launch_.operands[2] = {Slot::coordinates};
}

void LaunchBuilder::set_tables(std::vector<int32_t> tables) {
    const uint64_t bytes = tables.size() * sizeof(int32_t);
    if (bytes > std::min<uint64_t>(target_.device.max_allocation_bytes, uint64_t{1} << 32)) {
        fail(CLRS_OVER_LIMIT, "the plan's tables take ", bytes, " bytes, too many for ",
             target_.device.name);
    }
    launch_.tables = std::move(tables);
    launch_.operands[2] = {Slot::tables};
}

Launch LaunchBuilder::finish(int64_t items) {
    wide_ |= items > narrow_limit;
    if (wide_ && !target_.device.has_int64) {
        fail(CLRS_UNSUPPORTED, "a tensor of 2^31 elements or more needs 64-bit integers, which ",
             target_.device.name, " lacks");
    }
    const auto group_size = static_cast<int64_t>(launch_.program.group_size);
    define("GROUP_SIZE", group_size);
    define_if(wide_, "WIDE");

    const int64_t groups = divide_up(items, group_size);
    const int64_t rows = wide_ ? divide_up(groups, max_groups_in_row) : 1;
    launch_.groups = {static_cast<size_t>(divide_up(groups, rows)), static_cast<size_t>(rows), 1};

    LaunchHeader header{};
    header.items = to_step(items);
    header.source_ahead = prefetching_.lookahead(prefetching_.source_bytes, groups);
    header.coordinates_ahead = prefetching_.lookahead(prefetching_.coordinates_bytes, groups);
    std::memcpy(launch_.parameters.data(), &header, sizeof header);
    launch_.program.parameter_bytes = launch_.parameters.size();
    return std::move(launch_);
}

}  // namespace clrs

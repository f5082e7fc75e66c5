#include "ops/launch/builder.hpp"

#include "common/failure.hpp"
#include "ops/launch/program_text.hpp"
#include "tensor/frame.hpp"
#include "tensor/tensor.hpp"

#include <algorithm>
#include <cstring>

namespace clrs {
namespace {

// Below 2^31 by enough for a launch to be rounded up, or a column to be looked past.
constexpr int64_t narrow_limit = (int64_t{1} << 31) - (1 << 20);

// A launch of more groups continues in a second dimension.
constexpr int64_t max_groups_in_row = 1 << 20;

constexpr int least_register_budget = 32;

const char* image_kind(const clrs_tensor& tensor) {
    if (!is_image(tensor)) {
        return "NO_IMAGE";
    }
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

bool needs_wide_indices(const clrs_tensor& tensor) {
    return !is_image(tensor) &&
           static_cast<int64_t>(extent_of(tensor).bytes) / element_size(tensor) > narrow_limit;
}

void check_wide_indices(const Target& target, bool needed) {
    if (needed && !target.device.has_int64) {
        fail(CLRS_UNSUPPORTED, "a tensor of 2^31 elements or more needs 64-bit integers, which ",
             target.device.name, " lacks");
    }
}

}  // namespace

void check_index_width(const Target& target, const clrs_tensor& tensor) {
    check_wide_indices(target, needs_wide_indices(tensor));
}

void LaunchBuilder::BaseOptions::print(Defines& defines) const {
    defines.add("GROUP_SIZE", group_size);
    // A required size would make NVIDIA's compiler ignore the register budget.
    defines.add("REQUIRED_GROUP", !is_plain && register_budget == 0);
    defines.add("COMPILER_HINTS", !is_plain);
    defines.add("FORCED_INLINING", !is_plain || is_for_mesa);
    defines.add("FMA", has_fma ? "FMA_NATIVE" : exact_sums ? "FMA_EMULATED" : "FMA_UNFUSED");
    defines.add("WIDE_INDICES", wide_indices);
    defines.add("PARAMETER_BYTES", parameter_bytes);
    defines.add("LOCAL_BYTES", local_bytes);
    defines.add("TRACE", trace);
    defines.add("INLINE_PTX", inline_ptx);
    defines.add("PREFETCH", prefetch);
    if (register_budget > 0) {
        defines.text += " -cl-nv-maxrregcount=" + std::to_string(register_budget);
    }
    // Mesa's llvmpipe inlines only on demand, and drops an image write in any function that it
    // leaves. This hands the inlining from clang, whose copies end in private memory, to Mesa.
    if (is_for_mesa) {
        defines.text += " -disable-llvm-passes";
    }
}

LaunchBuilder::LaunchBuilder(const Target& target, std::string_view path, std::string_view kind)
    : target_(target) {
    ProgramSpec& program = launch_.program;
    program.is_plain = options_.is_plain = path.rfind("plain/", 0) == 0;
    program.source = program_text(std::string(path) + ".cl");
    program.kernel = program.is_plain ? "plain_" : "";
    program.kernel += path.substr(path.rfind('/') + 1);
    launch_.kind = kind.empty() ? program.kernel : kind;
    options_.trace = target.traces && !program.is_plain;
    options_.is_for_mesa = target.device.is_mesa;
    options_.has_fma = target.device.has_fma;
}

LaunchShape LaunchBuilder::choose_shape(const std::string& words, const BuiltInShapes& built_in,
                                        const std::string& finer_words) {
    launch_.kind += (words.empty() ? "" : " ") + words;
    LaunchShape& shape = launch_.shape = target_.shape(launch_.kind, built_in, finer_words);
    if (options_.is_plain) {
        // A tile's sides are powers of two.
        shape.group = 1 << (ceil_log2(shape.group + 1) - 1);
        shape.registers = shape.ptx = shape.prefetch = 0;
    }
    launch_.program.group_size = options_.group_size = shape.group;
    if (target_.device.takes_register_budget && shape.registers >= least_register_budget) {
        options_.register_budget = shape.registers;
    }
    options_.inline_ptx = target_.device.takes_ptx && shape.ptx != 0;
    prefetching_.lead_bytes = target_.device.compute_units * shape.prefetch << 10;
    return shape;
}

bool LaunchBuilder::claim_local_memory(int64_t bytes) {
    const bool fits = bytes <= target_.local_bytes();
    options_.local_bytes = fits ? bytes : 0;
    return fits;
}

void LaunchBuilder::add_operand(const Use& use, const clrs_tensor& tensor, Place place) {
    if (is_yuv(tensor)) {
        const auto [y, u, v] = planes_of(tensor);
        add_operand(use, y, place);
        add_operand({"U", false, offsetof(Origins, u)}, u, {Slot::u});
        add_operand({"V", false, offsetof(Origins, v)}, v, {Slot::v});
        return;
    }
    place.offset += origin_offset(tensor);
    const std::string prefix = use.prefix;
    defines_.add(prefix + "_TYPE",
                 element_size(tensor) == 8 ? "b64" : element_type(tensor.type).name);
    defines_.add(prefix + "_IMAGE", image_kind(tensor));
    if (use.written) {
        defines_.add("CELL_LANES", is_image(tensor) ? tensor.lanes : 1);
    }
    prefetching_.traffic_bytes += stored_bytes(tensor);
    MemoryArgument argument = MemoryArgument::buffer;
    if (is_image(tensor)) {
        argument = use.written ? MemoryArgument::write_image : MemoryArgument::read_image;
    }
    options_.wide_indices |= needs_wide_indices(tensor);
    launch_.program.memory_arguments.push_back(argument);
    launch_.arguments.push_back({place, use.origin_field});
}

void LaunchBuilder::counts_up_to(int64_t count) {
    options_.wide_indices |= count > narrow_limit;
}

void LaunchBuilder::set_parameters(const void* parameters, size_t bytes) {
    const auto* first = static_cast<const unsigned char*>(parameters);
    launch_.parameters.assign(first, first + bytes);
}

void LaunchBuilder::number_in_a_row(int64_t items) {
    counts_up_to(items);
    const int64_t groups = divide_up(items, options_.group_size);
    const int64_t rows = options_.wide_indices ? divide_up(groups, max_groups_in_row) : 1;
    launch_.groups = {static_cast<size_t>(divide_up(groups, rows)), static_cast<size_t>(rows), 1};

    LaunchHeader header{};
    header.items = to_step(items);
    header.source_ahead = prefetching_.lookahead(prefetching_.source_bytes, groups);
    header.coordinates_ahead = prefetching_.lookahead(prefetching_.coordinates_bytes, groups);
    std::memcpy(launch_.parameters.data(), &header, sizeof header);
}

void LaunchBuilder::allow_shorter_row(int64_t items_per_count) {
    launch_.shorten = [items_per_count, group_size = int64_t{options_.group_size}](
                          int64_t count, unsigned char* parameters, Groups& groups) {
        const Step items = to_step(items_per_count * count);
        std::memcpy(parameters + offsetof(LaunchHeader, items), &items, sizeof items);
        const int64_t column = group_size * static_cast<int64_t>(groups[1]);
        groups[0] = static_cast<size_t>(divide_up(items_per_count * count, column));
    };
}

Launch LaunchBuilder::finish() {
    check_wide_indices(target_, options_.wide_indices);
    const uint64_t bytes = uint64_t{launch_.tables.size()} * sizeof(int32_t);
    if (bytes > std::min<uint64_t>(target_.device.max_allocation_bytes, uint64_t{1} << 32)) {
        fail(CLRS_OVER_LIMIT, "the plan's tables take ", bytes, " bytes, too many for ",
             target_.device.name);
    }
    if (bytes > 0) {
        launch_.program.memory_arguments.push_back(MemoryArgument::buffer);
        launch_.arguments.emplace_back();
    }
    launch_.program.parameter_bytes = launch_.parameters.size();
    options_.parameter_bytes = static_cast<int64_t>(launch_.parameters.size());
    define(options_);
    launch_.program.options = std::move(defines_.text);
    return std::move(launch_);
}

}  // namespace clrs

// What laying out any kernel's launch takes: its -D options, and its parameters' encodings.
#pragma once

#include "ops/blueprint.hpp"
#include "ops/prefetching.hpp"

#include <cstring>

namespace clrs {

// The most that a kernel's parameters may take.
constexpr size_t max_parameter_bytes = 896;

inline int64_t divide_up(int64_t number, int64_t by) {
    return (number + by - 1) / by;
}

inline int64_t round_up(int64_t number, int64_t multiple) {
    return divide_up(number, multiple) * multiple;
}

// The largest share, up to `most`, that divides `count` about evenly.
inline int64_t even_share(int64_t count, int64_t most) {
    return divide_up(count, divide_up(count, most));
}

// Drivers add a little to a kernel's local memory.
constexpr int64_t reserved_local_bytes = 128;

inline bool fits_local_memory(const Target& target, int64_t bytes) {
    return static_cast<uint64_t>(bytes + reserved_local_bytes) <= target.device.local_memory_bytes;
}

// Of the least power of two that is not below `number`.
int ceil_log2(int64_t number);

Divider divider(int64_t value);
Step to_step(int64_t number);
Step step_along(const clrs_tensor& tensor, int axis);
int lane_bits(const clrs_tensor& tensor, int axis);

// The byte strides of every axis but `axis`, and `axis`'s between slices, or-ed together.
unsigned stride_bits_across(const clrs_tensor& tensor, int axis);

// The most channels, up to 16 bytes, that both buffers hold as aligned runs; 1 if under four.
int shared_run_length(const clrs_tensor& source, const clrs_tensor& destination, int channel_axis);

// A plain copy of the bits is right, and possible.
bool can_copy_bits(const clrs_tensor& source, const clrs_tensor& destination);

class LaunchBuilder {
public:
    LaunchBuilder(const Target& target, std::string kernel);

    // Describes the launch by `words`, after the kernel's name, and returns its shape.
    LaunchShape choose_shape(const std::string& words);

    [[nodiscard]] bool uses_ptx() const { return uses_ptx_; }

    // For a kernel that may sweep. One program serves its launches that do and those that do not.
    void allow_prefetch() { define_if(prefetching_.lead_bytes > 0, "PREFETCH"); }

    // The launch reads all of the tensor, going through `axes` as the digits of a number, the first
    // slowest. If that is its order in memory too, groups prefetch for those that follow.
    void sweeps_source(const clrs_tensor& tensor, const std::vector<int>& axes) {
        prefetching_.source_bytes = swept_bytes(tensor, axes);
    }
    void sweeps_coordinates(const clrs_tensor& tensor, const std::vector<int>& axes) {
        prefetching_.coordinates_bytes = swept_bytes(tensor, axes);
    }

    void define(std::string_view name, std::string_view value);
    void define(std::string_view name, int64_t value) { define(name, std::to_string(value)); }
    void define_if(bool condition, std::string_view name);

    void set_source(const clrs_tensor& tensor, Operand operand);
    void set_destination(const clrs_tensor& tensor, Operand operand);
    void set_coordinates(const clrs_tensor& tensor);
    void set_tables(std::vector<int32_t> tables);

    // `parameters` starts with a LaunchHeader, which this fills in.
    template <class Parameters>
    Launch finish(const Parameters& parameters, int64_t items) {
        static_assert(sizeof parameters <= max_parameter_bytes);
        launch_.parameters.resize(sizeof parameters);
        std::memcpy(launch_.parameters.data(), &parameters, sizeof parameters);
        return finish(items);
    }

private:
    void set_tensor(int argument, const std::string& role, const clrs_tensor& tensor);
    Launch finish(int64_t items);

    const Target& target_;
    Launch launch_;
    bool wide_ = false;
    bool uses_ptx_ = false;
    Prefetching prefetching_;
};

}  // namespace clrs

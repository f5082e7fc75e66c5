// Small ggml graphs with random inputs, and their results.
#pragma once

#include <ggml-cpp.h>

#include <array>
#include <string>
#include <vector>

namespace support {

using Lengths = std::array<int64_t, GGML_MAX_DIMS>;
using Values = std::vector<float>;

constexpr uint32_t nearest = GGML_SCALE_MODE_NEAREST;
constexpr uint32_t bilinear = GGML_SCALE_MODE_BILINEAR;
constexpr uint32_t bicubic = GGML_SCALE_MODE_BICUBIC;
constexpr uint32_t corners = GGML_SCALE_FLAG_ALIGN_CORNERS;
constexpr uint32_t antialias = GGML_SCALE_FLAG_ANTIALIAS;

class Graph {
public:
    Graph();

    [[nodiscard]] ggml_context* context() const { return context_.get(); }

    // Allocated at once, and filled from [-range, range].
    ggml_tensor* input(const Lengths& ne, ggml_type type = GGML_TYPE_F32, float range = 1);
    ggml_tensor* interpolate(ggml_tensor* source, const Lengths& ne, uint32_t mode);

    // With its nodes still to be allocated.
    ggml_cgraph* leading_to(ggml_tensor* result);
    void allocate();
    // Allocates, sets every bit of `result`, and runs the graph on one backend.
    ggml_status compute(ggml_backend_t backend, ggml_tensor* result);

private:
    ggml_context_ptr context_;
    std::vector<ggml_backend_buffer_ptr> buffers_;
    unsigned seed_ = 0;
};

// The plugin first, then the CPU backend.
ggml_backend_sched_ptr make_scheduler();

// In logical order, whatever the strides.
Values values_of(const ggml_tensor* tensor);

// As ggml's own tests define it. NaN if a value is.
double normalised_error(const Values& expected, const Values& actual);

// The plugin's result may differ from the CPU backend's by this, and for nearest by no bit.
constexpr double error_bound = 1e-7;
bool agree(const Values& expected, const Values& actual, uint32_t mode);

// "[2, 5, 7, 11]"
std::string text(const int64_t* ne);

}  // namespace support

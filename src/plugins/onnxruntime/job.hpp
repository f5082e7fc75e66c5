#pragma once

#include "inputs.hpp"

#include <optional>
#include <variant>

namespace clresample::ort {

// One run of a node, in the library's terms. The node's inputs are the source, if the job has one,
// then the coordinates, and then the batch indices of boxes.
struct Job {
    std::variant<clrs_resize, clrs_sample> settings;
    std::optional<Tensor> source;       // none for an affine grid
    std::optional<Tensor> coordinates;  // none for a resize
    Tensor destination;

    [[nodiscard]] bool has_boxes() const;
    void choose_programs(clrs_tier tier, clrs_compile compile);

    [[nodiscard]] Support support(const Runtime& runtime) const;
    void compile(const Runtime& runtime) const;
    void run(const Runtime& runtime, const Inputs& inputs, void* output) const;

    // The best of a few runs on made-up inputs, with transfers and waits. It stops once it is
    // clear on which side of `goal` that lies.
    [[nodiscard]] double time_in_microseconds(const Runtime& runtime, double goal) const;
};

}  // namespace clresample::ort

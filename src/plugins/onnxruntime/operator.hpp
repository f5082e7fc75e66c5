#pragma once

#include "attributes.hpp"
#include "inputs.hpp"
#include "job.hpp"
#include "options.hpp"

#include <memory>

namespace clresample::ort {

// A node with its attributes read. Whatever it cannot do, it throws.
class Operator {
public:
    virtual ~Operator() = default;

    [[nodiscard]] virtual Job job(const Inputs& inputs) const = 0;

    // Whether the inputs, as they are known before a run, are enough for `job`.
    [[nodiscard]] virtual bool is_static(const Inputs& inputs) const = 0;

    // Stands for the runs of a node that is not: it has their settings and types, and guesses
    // the rest.
    [[nodiscard]] virtual Job typical_job(const Inputs& inputs) const = 0;
};

using MakeOperator = std::unique_ptr<Operator>(const Attributes&, const Options&);

MakeOperator make_resize;
MakeOperator make_grid_sample;
MakeOperator make_affine_grid;
MakeOperator make_roi_align;

struct Offer {
    const char* domain;
    const char* name;
    int first_version, last_version;
    MakeOperator* make;
};

// A later version of an operator may mean something else, and is left to the CPU provider.
inline constexpr Offer offers[] = {
    {"", "Upsample", 7, 9, make_resize},
    {"", "Resize", 10, 19, make_resize},
    {"", "GridSample", 16, 22, make_grid_sample},
    {"com.microsoft", "GridSample", 1, 1, make_grid_sample},
    {"", "AffineGrid", 20, 20, make_affine_grid},
    {"", "RoiAlign", 10, 22, make_roi_align},
};

}  // namespace clresample::ort

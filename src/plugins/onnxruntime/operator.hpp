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

    // For asking the library before a run: the job itself if the inputs tell enough, else a tiny
    // one with the same settings and types.
    [[nodiscard]] virtual Job trial(const Inputs& inputs) const = 0;
};

using MakeOperator = std::unique_ptr<Operator>(const Attributes&, const Options&);

MakeOperator make_resize;
MakeOperator make_grid_sample;
MakeOperator make_affine_grid;

}  // namespace clresample::ort

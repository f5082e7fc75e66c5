#include "ops/sample/direct/affine_grid.hpp"

#include "ops/sample/sampling_builder.hpp"

namespace clrs {

Launch affine_grid_launch(const Target& target, const clrs_sample& sample, const GridRules& rules,
                          const clrs_tensor& matrices, const clrs_tensor& grid) {
    const int rank = grid.rank - 2;
    LaunchBuilder builder(target, "sample/direct/affine_grid");
    builder.choose_shape("", {{"", ShapeFrom{Provenance::guess}.group(64)}});
    builder.add_operand(as_destination, grid, {Slot::destination});
    builder.define(ValueOptions{});

    AffineGridParameters parameters{};
    parameters.coordinates =
        add_coordinates(builder, sample, rules, matrices, grid.shape + 1, rank);
    parameters.batch_step = step_along(grid, 0);
    parameters.component_step = step_along(grid, rank + 1);
    int64_t items = grid.shape[0];
    for (int k = 0; k < 3; ++k) {
        parameters.lengths[k] = divider(k < rank ? grid.shape[rank - k] : 1);
        parameters.steps[k] = k < rank ? step_along(grid, rank - k) : Step{};
        items *= parameters.lengths[k].value;
    }
    return builder.finish(parameters, items);
}

}  // namespace clrs

#include "ops/sample_request.hpp"

#include "common/failure.hpp"
#include "ops/families.hpp"
#include "ops/plain/sample.hpp"
#include "tensor/tensor.hpp"

#include <algorithm>

namespace clrs {
namespace {

// Past this, float32 cannot tell a pixel from the point halfway to its neighbour.
constexpr int64_t max_sampled_length = 1 << 23;

void check_float(const clrs_tensor& tensor, const char* name) {
    if (tensor.type != CLRS_F32 && tensor.type != CLRS_F16) {
        fail(CLRS_UNSUPPORTED, name, ".type is ", element_type(tensor.type).name,
             "; it must be f32 or f16");
    }
}

void check_lengths(const clrs_tensor& tensor, const char* name, int first_axis, int count) {
    for (int axis = first_axis; axis < first_axis + count; ++axis) {
        if (tensor.shape[axis] > max_sampled_length) {
            fail(CLRS_OVER_LIMIT, name, ".shape[", axis, "] is ", tensor.shape[axis],
                 "; the limit for sampling is ", max_sampled_length);
        }
    }
}

bool serves_batch(const clrs_tensor& coordinates, int64_t batch) {
    return coordinates.shape[0] == batch || coordinates.shape[0] == 1;
}

bool holds_matrices(const clrs_tensor& matrices, int64_t batch, int rank) {
    return matrices.rank == 3 && serves_batch(matrices, batch) && matrices.shape[1] == rank &&
           matrices.shape[2] == rank + 1;
}

void check_coordinates(const Sampling& sampling) {
    const clrs_tensor& coordinates = sampling.coordinates;
    const int rank = sampling.rank();
    const int64_t batch = sampling.source.shape[0];
    check_float(coordinates, "coordinates");
    if (is_affine(sampling.sample)) {
        require(holds_matrices(coordinates, batch, rank), "the matrices are ",
                shape_text(coordinates), ", but source ", shape_text(sampling.source), " needs ",
                batch, "x", rank, "x", rank + 1, " (or a batch of 1)");
        return;
    }
    const char* noun = sampling.sample.warp == CLRS_WARP_FLOW ? "the flow" : "the grid";
    require(coordinates.rank == rank + 2 && serves_batch(coordinates, batch) &&
                coordinates.shape[rank + 1] == rank,
            noun, " is ", shape_text(coordinates), ", but source ", shape_text(sampling.source),
            " needs ", batch, rank == 2 ? "xHxWx2" : "xDxHxWx3", " (or a batch of 1)");
    require(std::equal(coordinates.shape + 1, coordinates.shape + 1 + rank,
                       sampling.destination.shape + 2),
            noun, " is ", shape_text(coordinates), ", but destination is ",
            shape_text(sampling.destination));
}

void check_data(const Sampling& sampling) {
    const clrs_tensor& source = sampling.source;
    const clrs_tensor& destination = sampling.destination;
    require(destination.rank == source.rank &&
                std::equal(source.shape, source.shape + 2, destination.shape),
            "source is ", shape_text(source), " and destination ", shape_text(destination),
            ": they need the same rank, batch and channels");
    require(!is_empty(source) || is_empty(destination), "source ", shape_text(source),
            " is empty, but destination ", shape_text(destination), " is not");
    for (const auto& [tensor, name] :
         {std::pair{&source, "source"}, {&destination, "destination"}}) {
        check_lengths(*tensor, name, 2, sampling.rank());
        if (tensor->packed_axis >= 0 && tensor->packed_axis != 1) {
            fail(CLRS_UNSUPPORTED, name, ".packed_axis is ", tensor->packed_axis,
                 "; sampling takes only packed channels");
        }
        if (!element_type(tensor->type).can_blend &&
            (sampling.sample.filter != CLRS_FILTER_NEAREST || source.type != destination.type)) {
            fail(CLRS_UNSUPPORTED, name, ".type is ", element_type(tensor->type).name,
                 ", which is only copied: nearest, with the same type on both sides");
        }
    }
}

}  // namespace

Request sample_request(const clrs_sample& sample, const clrs_tensor& source,
                       const clrs_tensor& coordinates, const clrs_tensor& destination) {
    require(source.rank == 4 || source.rank == 5, "source is ", shape_text(source),
            " and coordinates ", shape_text(coordinates),
            ": sampling needs a source of rank 4 or 5");
    const Sampling sampling{sample, grid_rules(sample, source.rank - 2), source, coordinates,
                            destination};
    check_coordinates(sampling);
    check_data(sampling);
    const auto lay_out = [sampling](const Target& target) {
        target.check_tensor(sampling.source, "source", false);
        target.check_tensor(sampling.coordinates, "coordinates", false);
        target.check_tensor(sampling.destination, "destination", true);
        Blueprint blueprint{{{Slot::source, sampling.source},
                             {Slot::destination, sampling.destination},
                             {Slot::coordinates, sampling.coordinates}},
                            {},
                            0};
        if (!is_empty(sampling.destination)) {
            blueprint.launches.push_back(sample_launch(target, sampling));
        }
        return blueprint;
    };
    return {"sample", sample.tier, sample.compile, lay_out};
}

Request affine_grid_request(const clrs_sample& sample, const clrs_tensor& matrices,
                            const clrs_tensor& grid) {
    const int rank = grid.rank - 2;
    require((rank == 2 || rank == 3) && grid.shape[rank + 1] == rank &&
                holds_matrices(matrices, grid.shape[0], rank),
            "the matrices are ", shape_text(matrices), " and the grid is ", shape_text(grid),
            "; they must be Nx2x3 and NxHxWx2, or Nx3x4 and NxDxHxWx3");
    check_float(matrices, "matrices");
    check_float(grid, "grid");
    check_lengths(grid, "grid", 1, rank);
    if (is_image(grid) || grid.packed_axis >= 0) {
        fail(CLRS_UNSUPPORTED, "affine_grid writes only to a buffer with no packed axis");
    }
    clrs_sample affine = sample;
    affine.warp = CLRS_WARP_AFFINE;
    const GridRules rules = grid_rules(affine, rank);
    const auto lay_out = [=](const Target& target) {
        target.check_tensor(matrices, "matrices", false);
        target.check_tensor(grid, "grid", true);
        Blueprint blueprint{{{Slot::destination, grid}, {Slot::coordinates, matrices}}, {}, 0};
        if (!is_empty(grid)) {
            blueprint.launches.push_back(affine_grid_launch(target, affine, rules, matrices, grid));
        }
        return blueprint;
    };
    return {"sample", sample.tier, sample.compile, lay_out};
}

}  // namespace clrs

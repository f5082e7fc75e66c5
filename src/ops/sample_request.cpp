#include "ops/sample_request.hpp"

#include "common/failure.hpp"
#include "ops/families.hpp"
#include "ops/launch/staging.hpp"
#include "ops/plain/sample.hpp"
#include "sampling/field_checks.hpp"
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

bool serves_batch(const clrs_tensor& tensor, int64_t batch) {
    return tensor.shape[0] == batch || tensor.shape[0] == 1;
}

bool holds_matrices(const clrs_tensor& matrices, int64_t batch, int rows, int columns) {
    return matrices.rank == 3 && serves_batch(matrices, batch) && matrices.shape[1] == rows &&
           matrices.shape[2] == columns;
}

void check_boxes(const Sampling& sampling) {
    const clrs_tensor& boxes = sampling.coordinates;
    const int64_t batch = sampling.destination.shape[0];
    const bool beside = sampling.sample.batch_index_bytes != 0;
    require(boxes.rank == 2 && serves_batch(boxes, batch) &&
                (boxes.shape[1] == 4 || (boxes.shape[1] == 5 && !beside)),
            "the boxes are ", shape_text(boxes), ", but destination ",
            shape_text(sampling.destination), " needs ", batch,
            beside ? "x4, as the batch indices lie beside them" : "x4, or x5 with batch indices");
}

void check_coordinates(const Sampling& sampling) {
    const clrs_tensor& coordinates = sampling.coordinates;
    const clrs_tensor& destination = sampling.destination;
    const int rank = sampling.rank();
    const int64_t batch = destination.shape[0];
    check_float(coordinates, "coordinates");
    if (takes_boxes(sampling.sample)) {
        check_boxes(sampling);
        return;
    }
    if (takes_matrices(sampling.sample)) {
        const int rows = sampling.sample.warp == CLRS_WARP_PERSPECTIVE ? 3 : rank;
        require(holds_matrices(coordinates, batch, rows, rank + 1), "the matrices are ",
                shape_text(coordinates), ", but destination ", shape_text(destination), " needs ",
                batch, "x", rows, "x", rank + 1, " (or a batch of 1)");
        return;
    }
    const char* noun = sampling.sample.warp == CLRS_WARP_FLOW ? "the flow" : "the grid";
    require(coordinates.rank == rank + 2 && serves_batch(coordinates, batch) &&
                coordinates.shape[rank + 1] == rank,
            noun, " is ", shape_text(coordinates), ", but source ", shape_text(sampling.source),
            " needs ", batch, rank == 2 ? "xHxWx2" : "xDxHxWx3", " (or a batch of 1)");
    require(std::equal(coordinates.shape + 1, coordinates.shape + 1 + rank, destination.shape + 2),
            noun, " is ", shape_text(coordinates), ", but destination is ",
            shape_text(destination));
}

void check_shapes(const Sampling& sampling, const ChannelFields& fields) {
    const clrs_sample& sample = sampling.sample;
    const clrs_tensor& source = sampling.source;
    const clrs_tensor& destination = sampling.destination;
    const auto expect = [&](bool holds, const char* need) {
        require(holds, "source is ", shape_text(source), " and destination ",
                shape_text(destination), ": ", need);
    };
    const bool has_indices = takes_boxes(sample) &&
                             (sample.batch_index_bytes != 0 || sampling.coordinates.shape[1] == 5);
    expect(destination.rank == source.rank, "they need the same rank");
    expect(source.rank == 4 || sample.warp < CLRS_WARP_PERSPECTIVE,
           "perspective and boxes need rank 4");
    expect(has_indices || serves_batch(source, destination.shape[0]),
           "they need the same batch, or a source with a batch of 1");
    expect(fields.order != nullptr || source.shape[1] == destination.shape[1],
           "they need the same channels");
    require(!is_empty(source) || is_empty(destination), "source ", shape_text(source),
            " is empty, but destination ", shape_text(destination), " is not");
}

void check_data(const Sampling& sampling) {
    const clrs_tensor& source = sampling.source;
    const clrs_tensor& destination = sampling.destination;
    for (const auto& [tensor, name] :
         {std::pair{&source, "source"}, {&destination, "destination"}}) {
        check_lengths(*tensor, name, 2, sampling.rank());
        if (tensor->packed_axis >= 0 && tensor->packed_axis != 1) {
            fail(CLRS_UNSUPPORTED, name, ".packed_axis is ", tensor->packed_axis,
                 "; sampling takes only packed channels");
        }
        if (!element_type(tensor->type).can_blend &&
            (!sampling.only_picks() || source.type != destination.type)) {
            fail(CLRS_UNSUPPORTED, name, ".type is ", element_type(tensor->type).name,
                 ", which is only copied: nearest, with the same type on both sides, and without "
                 "boxes, antialiasing or normalising");
        }
    }
}

void copy_channels(const ChannelFields& fields, Sampling& sampling) {
    fields.check(sampling.source.shape[1], sampling.destination.shape[1]);
    for (int64_t c = 0; fields.fill != nullptr && c < fields.count; ++c) {
        check_float32({"sample.channel_fill", c}, fields.fill[c]);
    }
    sampling.channels = fields.values(sampling.sample.fill);
    sampling.normalizes = fields.normalizes();
    if (fields.order != nullptr) {
        sampling.channel_order.assign(fields.order, fields.order + fields.count);
    }
}

Blueprint lay_out(const Target& target, Sampling sampling) {
    target.check_tensor(sampling.source, "source", false);
    target.check_tensor(sampling.coordinates, "coordinates", false);
    target.check_tensor(sampling.destination, "destination", true);
    Blueprint blueprint{source_operands(sampling.source), {}, 0};
    blueprint.operands.push_back({Slot::destination, sampling.destination});
    blueprint.operands.push_back({Slot::coordinates, sampling.coordinates});
    if (const std::optional<clrs_tensor> indices = sampling.batch_indices()) {
        blueprint.operands.push_back({Slot::batch_indices, *indices});
    }
    if (takes_matrices(sampling.sample) || takes_boxes(sampling.sample)) {
        blueprint.most_count = sampling.destination.shape[0];
    }
    if (!is_empty(sampling.destination)) {
        stage_image(target, Slot::source, false, sampling.source, blueprint);
        stage_image(target, Slot::coordinates, true, sampling.coordinates, blueprint);
        stage_image(target, Slot::destination, true, sampling.destination, blueprint);
        blueprint.launches.push_back(sample_launch(target, sampling));
    }
    return blueprint;
}

}  // namespace

Request sample_request(const clrs_sample& sample, const clrs_tensor& source,
                       const clrs_tensor& coordinates, const clrs_tensor& destination) {
    require(source.rank == 4 || source.rank == 5, "source is ", shape_text(source),
            " and coordinates ", shape_text(coordinates),
            ": sampling needs a source of rank 4 or 5");
    Sampling sampling{
        sample, grid_rules(sample, source.rank - 2), source, coordinates, destination, {}, {}};
    const ChannelFields fields(sample, "sample");
    check_shapes(sampling, fields);
    check_coordinates(sampling);
    copy_channels(fields, sampling);
    check_data(sampling);
    return {"sample", sample.tier, sample.compile,
            [sampling](const Target& target) { return lay_out(target, sampling); }};
}

Request affine_grid_request(const clrs_sample& sample, const clrs_tensor& matrices,
                            const clrs_tensor& grid) {
    const int rank = grid.rank - 2;
    require((rank == 2 || rank == 3) && grid.shape[rank + 1] == rank &&
                holds_matrices(matrices, grid.shape[0], rank, rank + 1),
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
    const auto lay_out_grid = [=](const Target& target) {
        target.check_tensor(matrices, "matrices", false);
        target.check_tensor(grid, "grid", true);
        Blueprint blueprint{{{Slot::destination, grid}, {Slot::coordinates, matrices}}, {}, 0};
        if (!is_empty(grid)) {
            blueprint.launches.push_back(affine_grid_launch(target, affine, rules, matrices, grid));
        }
        return blueprint;
    };
    return {"sample", sample.tier, sample.compile, lay_out_grid};
}

}  // namespace clrs

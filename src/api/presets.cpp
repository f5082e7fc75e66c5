#include "sampling/presets.hpp"

#include "api/boundary.hpp"
#include "api/requests.hpp"
#include "sampling/labels.hpp"
#include "sampling/matrices.hpp"
#include "sampling/output_shape.hpp"
#include "sampling/points.hpp"
#include "sampling/turns.hpp"

namespace {

// Works on a copy, so that a refusal leaves the caller's `resize` and `shape` as they were.
template <class ShapeOf>
clrs_status set_shape(clrs_resize* resize, const clrs_tensor* source, int64_t* shape,
                      clrs_error* error, const ShapeOf& shape_of) {
    return clrs::guarded(error, [&] {
        clrs_resize changed = clrs::read_struct(resize, "resize");
        const clrs_tensor tensor = clrs::read_struct(source, "source");
        clrs::not_null(shape, "shape");
        std::vector<int64_t> lengths = shape_of(changed, clrs::with_upright_shape(changed, tensor));
        if (changed.argmax != 0) {
            lengths[clrs::compared_axis(changed, tensor)] = 1;
        }
        clrs::write_struct(resize, resize->struct_size, changed, "resize");
        std::copy(lengths.begin(), lengths.end(), shape);
    });
}

}  // namespace

clrs_status clrs_resize_init(clrs_resize* resize, size_t struct_size, clrs_framework like,
                             clrs_mode mode, uint32_t flags, uint32_t axes, clrs_error* error) {
    return clrs::guarded(error, [&] {
        clrs::write_struct(resize, struct_size, clrs::resize_preset(like, mode, flags, axes),
                           "resize");
    });
}

clrs_status clrs_resize_to_sizes(clrs_resize* resize, const clrs_tensor* source, uint32_t axes,
                                 const int64_t* sizes, clrs_fit fit, int64_t* shape,
                                 clrs_error* error) {
    return set_shape(resize, source, shape, error, [&](auto& changed, const auto& tensor) {
        return clrs::shape_from_sizes(changed, tensor, axes, &clrs::not_null(sizes, "sizes"), fit);
    });
}

clrs_status clrs_resize_by_scales(clrs_resize* resize, const clrs_tensor* source, uint32_t axes,
                                  const double* scales, int64_t* shape, clrs_error* error) {
    return set_shape(resize, source, shape, error, [&](auto& changed, const auto& tensor) {
        return clrs::shape_from_scales(changed, tensor, axes, &clrs::not_null(scales, "scales"));
    });
}

void clrs_geometry_init(clrs_geometry* geometry, size_t struct_size, clrs_geometry_rules rules) {
    clrs_geometry value{};
    value.rules = rules;
    clrs::fill_struct(geometry, struct_size, value);
}

clrs_status clrs_resize_to_geometry(clrs_resize* resize, const clrs_tensor* source, uint32_t axes,
                                    const clrs_geometry* geometry, int64_t* shape,
                                    clrs_error* error) {
    return set_shape(resize, source, shape, error, [&](auto& changed, const auto& tensor) {
        return clrs::shape_from_geometry(changed, tensor, axes,
                                         clrs::read_struct(geometry, "geometry"));
    });
}

clrs_status clrs_resize_map_points(const clrs_resize* resize, const clrs_tensor* source,
                                   const clrs_tensor* destination, size_t count, float* points,
                                   clrs_error* error) {
    return clrs::guarded(error, [&] {
        clrs::map_points_back(clrs::read_struct(resize, "resize"),
                              clrs::read_tensor(source, "source"),
                              clrs::read_tensor(destination, "destination"), count,
                              count > 0 ? &clrs::not_null(points, "points") : points);
    });
}

clrs_status clrs_sample_init(clrs_sample* sample, size_t struct_size, clrs_framework like,
                             clrs_mode mode, clrs_padding padding, uint32_t flags,
                             clrs_error* error) {
    return clrs::guarded(error, [&] {
        clrs::write_struct(sample, struct_size, clrs::sample_preset(like, mode, padding, flags),
                           "sample");
    });
}

clrs_status clrs_matrix_from_corners(const double corners[8], int64_t width, int64_t height,
                                     float matrix[9], clrs_error* error) {
    return clrs::guarded(error, [&] {
        const auto made =
            clrs::matrix_from_corners(&clrs::not_null(corners, "corners"), width, height);
        std::copy(made.begin(), made.end(), &clrs::not_null(matrix, "matrix"));
    });
}

clrs_status clrs_matrix_from_rotated_box(const double box[5], int64_t width, int64_t height,
                                         float matrix[6], clrs_error* error) {
    return clrs::guarded(error, [&] {
        const auto made = clrs::matrix_from_rotated_box(&clrs::not_null(box, "box"), width, height);
        std::copy(made.begin(), made.end(), &clrs::not_null(matrix, "matrix"));
    });
}

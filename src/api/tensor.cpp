#include "tensor/tensor.hpp"

#include "api/boundary.hpp"
#include "tensor/frame.hpp"
#include "tensor/layout.hpp"

using namespace clrs;

size_t clrs_type_size(clrs_type type) {
    return is_element_type(type) ? element_type(type).size : 0;
}

clrs_status clrs_tensor_init(clrs_tensor* tensor, size_t struct_size, clrs_type type,
                             clrs_layout layout, int32_t rank, const int64_t* shape,
                             clrs_error* error) {
    return guarded(error, [&] {
        write_struct(tensor, struct_size,
                     describe_tensor(type, layout, rank, &not_null(shape, "shape")), "tensor");
    });
}

clrs_status clrs_tensor_init_ggml(clrs_tensor* tensor, size_t struct_size, clrs_type type,
                                  const int64_t ne[4], const size_t nb[4], clrs_error* error) {
    return guarded(error, [&] {
        constexpr int rank = 4;
        std::array<int64_t, rank> shape{};
        std::reverse_copy(&not_null(ne, "ne"), ne + rank, shape.begin());
        clrs_tensor result = describe_tensor(type, CLRS_LAYOUT_NCHW, rank, shape.data());
        std::reverse_copy(&not_null(nb, "nb"), nb + rank, result.strides);
        checked_tensor(result, "tensor");
        write_struct(tensor, struct_size, result, "tensor");
    });
}

clrs_status clrs_tensor_init_frame(clrs_tensor* tensor, size_t struct_size,
                                   clrs_pixel_format format, clrs_storage storage, int64_t width,
                                   int64_t height, int64_t row_stride, clrs_error* error) {
    return guarded(error, [&] {
        write_struct(tensor, struct_size,
                     describe_frame(format, storage, width, height, row_stride), "tensor");
    });
}

clrs_status clrs_tensor_extent(const clrs_tensor* tensor, clrs_extent* extent, clrs_error* error) {
    return guarded(error, [&] {
        const clrs_tensor checked = checked_tensor(read_struct(tensor, "tensor"), "tensor");
        not_null(extent, "extent") =
            is_frame(checked) ? extent_of_frame(checked) : extent_of(checked);
    });
}

#include "api/requests.hpp"

#include "api/boundary.hpp"
#include "ops/resize_request.hpp"
#include "ops/sample_request.hpp"
#include "tensor/tensor.hpp"

namespace clrs {
namespace {

template <class Given>
std::optional<int64_t> count_in(const Given& bindings) {
    return bindings.has_count != 0 ? std::optional<int64_t>(bindings.count) : std::nullopt;
}

}  // namespace

Bindings read_bindings(const clrs_bindings* bindings) {
    const clrs_bindings bound = read_struct(bindings, "bindings");
    return {{{bound.source, bound.destination, bound.coordinates, bound.scratch,
              bound.batch_indices, bound.u, bound.v}},
            count_in(bound)};
}

Bound<HostBlock> read_host_bindings(const clrs_host_bindings* bindings) {
    const clrs_host_bindings host = read_struct(bindings, "bindings");
    return {{{{{host.source, host.source_bytes, host.source_offset},
               {host.destination, host.destination_bytes, host.destination_offset},
               {host.coordinates, host.coordinates_bytes, host.coordinates_offset},
               {},
               {host.batch_indices, host.batch_indices_bytes, host.batch_indices_offset},
               {host.u, host.u_bytes, 0},
               {host.v, host.v_bytes, 0}}}},
            count_in(host)};
}

clrs_tensor read_tensor(const clrs_tensor* tensor, const char* name) {
    return checked_tensor(read_struct(tensor, name), name);
}

Request read_resize(const clrs_resize* resize, const clrs_tensor* source,
                    const clrs_tensor* destination) {
    const clrs_tensor from = read_tensor(source, "source");
    const clrs_tensor to = read_tensor(destination, "destination");
    return resize_request(read_struct(resize, "resize"), from, to);
}

Request read_sample(const clrs_sample* sample, const clrs_tensor* source,
                    const clrs_tensor* coordinates, const clrs_tensor* destination) {
    const clrs_tensor from = read_tensor(source, "source");
    const clrs_tensor at = read_tensor(coordinates, "coordinates");
    const clrs_tensor to = read_tensor(destination, "destination");
    return sample_request(read_struct(sample, "sample"), from, at, to);
}

Request read_affine_grid(const clrs_sample* sample, const clrs_tensor* matrices,
                         const clrs_tensor* grid) {
    const clrs_tensor from = read_tensor(matrices, "matrices");
    const clrs_tensor to = read_tensor(grid, "grid");
    return affine_grid_request(read_struct(sample, "sample"), from, to);
}

}  // namespace clrs

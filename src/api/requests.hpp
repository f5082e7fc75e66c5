// From the caller's structs to the library's own.
#pragma once

#include "ops/launch/host_run.hpp"

namespace clrs {

clrs_tensor read_tensor(const clrs_tensor* tensor, const char* name);

Request read_resize(const clrs_resize* resize, const clrs_tensor* source,
                    const clrs_tensor* destination);
Request read_sample(const clrs_sample* sample, const clrs_tensor* source,
                    const clrs_tensor* coordinates, const clrs_tensor* destination);
Request read_affine_grid(const clrs_sample* sample, const clrs_tensor* matrices,
                         const clrs_tensor* grid);

Bindings read_bindings(const clrs_bindings* bindings);
Bound<HostBlock> read_host_bindings(const clrs_host_bindings* bindings);

}  // namespace clrs

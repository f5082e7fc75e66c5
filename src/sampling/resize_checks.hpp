// Checks of the fields of clrs_resize that do not belong to one axis.
#pragma once

#include <clresample/clresample.h>

namespace clrs {

void check_shared_fields(const clrs_resize& resize, const clrs_tensor& source,
                         const clrs_tensor& destination);

}  // namespace clrs

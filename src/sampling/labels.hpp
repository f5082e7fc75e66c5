// A resize with argmax is the resize of scores that are never stored.
#pragma once

#include <clresample/clresample.h>

namespace clrs {

int compared_axis(const clrs_resize& resize, const clrs_tensor& source);

// Checks that `labels` can hold the result, and returns it with the channels and type of the
// scores.
clrs_tensor scores_behind(const clrs_resize& resize, const clrs_tensor& source, clrs_tensor labels);

}  // namespace clrs

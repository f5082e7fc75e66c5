// Which axis of a resize plays which part in a plain kernel. That depends on the request's filters
// and layouts and not on its sizes, wherever it changes the program.
#pragma once

#include "ops/plain/output.hpp"
#include "ops/resize/pass.hpp"

namespace clrs {

struct PlainAxes {
    OutputAxes source;  // x, y and z may blend, in that order
    OutputAxes output;  // the same, unless `lane_by_lane`
    bool lane_by_lane;
    bool blends;
};

// Neighbouring items should read along rows, so convolve then swaps its passes and not its axes.
bool takes_y_first(const Pass& pass);

PlainAxes plain_axes(const Pass& pass);

}  // namespace clrs

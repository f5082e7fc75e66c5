#pragma once

#include "device/capabilities.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace clrs {

// How a kernel divides its work. No field changes a result, and a kernel may ignore some.
struct LaunchShape {
    int group;     // work-items in a group
    int elements;  // columns or channels that an item holds at once
    int rows;      // rows that an item holds at once
    int repeats;   // bands or blocks of channels that an item goes through
    int width;     // items that lie side by side in a row
    int height;    // the most output rows in a band or tile
    // 2: neighbouring items write alternate rows of an image, which NVIDIA stores in pairs.
    // In convolve_fixed, two items share the rows of a column.
    int phases = 1;
    // NVIDIA's compiler saves registers by putting loads off, unless it is given a budget.
    int registers = 0;
    // How far ahead the source is prefetched, in KiB of the launch's traffic for each compute unit.
    int prefetch = 0;
    // 0 keeps an NVIDIA device to plain OpenCL C.
    int ptx = 1;
};

// A kind is the words that describe a launch, such as "interp planar 2-byte up". It never holds a
// size. The built-in shape for it is the device's, else its vendor's, else its class's.
LaunchShape default_shape(const Capabilities& device, std::string_view kind);

// As "group=128 elements=4 ...".
std::string shape_text(const LaunchShape& shape);

// Changes the fields that `text` gives a usable value, and ignores the rest of it.
LaunchShape amend_shape(LaunchShape shape, const std::string& text);

// The shapes that differ from `shape` by one step in one field.
std::vector<LaunchShape> neighbouring_shapes(const LaunchShape& shape);

}  // namespace clrs

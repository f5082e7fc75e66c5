#pragma once

#include "device/capabilities.hpp"

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace clrs {

// How a kernel divides its work. No field changes a result, and a kernel may ignore some. Stored
// tuning names these fields.
struct LaunchShape {
    int group = 1;     // work-items in a group
    int elements = 1;  // columns or channels that an item holds at once
    int rows = 1;      // rows that an item holds at once
    int repeats = 1;   // bands or blocks of channels that an item goes through
    int width = 1;     // items that lie side by side in a row
    int height = 1;    // the most output rows in a band or tile
    // 2: neighbouring items write alternate rows of an image, which NVIDIA stores in pairs.
    // In convolve_fixed, two items take turns at the rows of a column.
    int phases = 1;
    // NVIDIA's compiler saves registers by putting loads off, unless it is given a budget.
    int registers = 0;
    // How far ahead the source is prefetched, in KiB of the launch's traffic for each compute unit.
    int prefetch = 0;
    // 0 keeps an NVIDIA device to plain OpenCL C.
    int ptx = 1;
    // 1: the plain tier serves in this kernel's place.
    int plain = 0;
    // The most columns that are stored at once. Long runs put the taps of neighbouring items apart.
    int run = 16;
    // The bytes of local memory for each item, into which its source is copied first.
    int patch = 0;
};

// Where a built-in shape came from, which also says which devices get it.
enum class Provenance {
    h100_sweep,  // won a sweep of the benchmark's tables on an H100 and an H200; for NVIDIA
    pocl_sweep,  // the same on PoCL, on an EPYC with AVX2; for any device
    guess,       // small groups and few live values; for any device
};

// Spells a built-in shape field by field, as C++17 has no designated initialisers.
struct ShapeFrom {
    Provenance provenance;
    LaunchShape shape{};

    [[nodiscard]] constexpr ShapeFrom group(int n) const { return with(&LaunchShape::group, n); }
    [[nodiscard]] constexpr ShapeFrom elements(int n) const {
        return with(&LaunchShape::elements, n);
    }
    [[nodiscard]] constexpr ShapeFrom rows(int n) const { return with(&LaunchShape::rows, n); }
    [[nodiscard]] constexpr ShapeFrom repeats(int n) const {
        return with(&LaunchShape::repeats, n);
    }
    [[nodiscard]] constexpr ShapeFrom width(int n) const { return with(&LaunchShape::width, n); }
    [[nodiscard]] constexpr ShapeFrom height(int n) const { return with(&LaunchShape::height, n); }
    [[nodiscard]] constexpr ShapeFrom phases(int n) const { return with(&LaunchShape::phases, n); }
    [[nodiscard]] constexpr ShapeFrom registers(int n) const {
        return with(&LaunchShape::registers, n);
    }
    [[nodiscard]] constexpr ShapeFrom prefetch(int n) const {
        return with(&LaunchShape::prefetch, n);
    }
    [[nodiscard]] constexpr ShapeFrom patch(int n) const { return with(&LaunchShape::patch, n); }
    [[nodiscard]] constexpr ShapeFrom run(int n) const { return with(&LaunchShape::run, n); }

private:
    [[nodiscard]] constexpr ShapeFrom with(int LaunchShape::*field, int value) const {
        ShapeFrom changed = *this;
        changed.shape.*field = value;
        return changed;
    }
};

// A kind is the words that describe a launch, such as "interp planar 2-byte up". It never holds a
// size. It gets the first shape that is for the device, and whose words it has all of.
struct BuiltInShape {
    std::string_view words;
    ShapeFrom from;
};
using BuiltInShapes = std::initializer_list<BuiltInShape>;

LaunchShape built_in_shape(const BuiltInShapes& shapes, const Capabilities& device,
                           std::string_view kind);

// As "group=128 elements=4 ...".
std::string shape_text(const LaunchShape& shape);

// Changes the fields that `text` gives a usable value, and ignores the rest of it.
LaunchShape amend_shape(LaunchShape shape, const std::string& text);

// The shapes that differ from `shape` by one step in one field.
std::vector<LaunchShape> neighbouring_shapes(const LaunchShape& shape);

}  // namespace clrs

// What a row is to upscale and interp, and the words that describe their launches.
#pragma once

#include "ops/resize/roles.hpp"

namespace clrs {

// How a row of the destination lies in both tensors.
struct Row {
    int64_t inner;  // channels in it
    int64_t columns;
    int run;  // channels that can be loaded or stored at once, else 1
    bool has_image;
    bool contiguous;  // in the destination
    bool dense;       // and stored in runs that ignore where a pixel ends
    bool planar;      // and of one channel

    // Otherwise a full team would leave too many of its items idle.
    [[nodiscard]] bool is_wide() const { return columns >= 96; }
};

bool steps_down_image(const clrs_tensor& tensor, int axis);

// Items take neighbouring rows of an image along y, so that axis should lead down it.
std::optional<AxisRoles> band_roles(const Pass& pass);

bool is_down(const Pass& pass, const AxisRoles& roles);

// None if an image's texels are not whole runs.
std::optional<Row> describe_row(const Pass& pass, const AxisRoles& roles);

// Whether the slices of a part of a plane share cache lines, and should be made together.
bool takes_slices_first(const Pass& pass, const AxisRoles& roles, const Row& row);

// Its rows do not all start where four elements can be stored at once.
bool is_ragged(const Pass& pass, const AxisRoles& roles, const Row& row);

// A team that is mostly past the row's end takes as long as any. One element more or fewer for each
// item may spare it.
int64_t fitting_elements(const Row& row, int64_t elements, int64_t team);

std::string kind_words(const Pass& pass, const AxisRoles& roles, const Row& row, int taps);
std::string finer_words(const Pass& pass, const AxisRoles& roles, const Row& row);
std::string folded_words(const Pass& pass, const AxisRoles& roles);

// Where a run may start in the destination, as the bits that its address may have set.
unsigned destination_alignment(const Pass& pass, const AxisRoles& roles, const Row& row);

}  // namespace clrs

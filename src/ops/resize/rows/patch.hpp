// The patches of kernels/resize/rows/patch.cl.
#pragma once

#include "ops/resize/rows/row.hpp"
#include "ops/resize/rows/schedule.hpp"

namespace clrs {

// A row of the source has what a team reads of it side by side, with little else between.
bool suits_patches(const Pass& pass, const AxisRoles& roles, const Row& row);

// Of an element of its patches.
int64_t patch_element_bytes(const clrs_tensor& source);

// In those elements.
int64_t patch_length(const LaunchShape& shape, const clrs_tensor& source);

class Patches {
public:
    // A team has `team_columns` of a row. Each x reads `taps` pixels from its place in `starts`.
    Patches(const Pass& pass, const AxisRoles& roles, const Row& row, int64_t team_columns,
            const std::vector<int32_t>& starts, int taps);

    // The most rows that a patch of `length` elements holds.
    [[nodiscard]] int64_t rows_within(int64_t length) const;

    // All but the crews. `rows` has the source rows of each strip.
    PatchLayout lay_out(PassBuilder& builder, int64_t length,
                        const std::vector<RowSpan>& rows) const;

private:
    PatchLayout layout_{};
    std::vector<int32_t> lefts_;
    int64_t run_, planes_, plane_step_;
};

}  // namespace clrs

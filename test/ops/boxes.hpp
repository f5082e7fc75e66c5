// Boxes for tests: rows of a batch index and four coordinates.
#pragma once

#include "ops/cases.hpp"
#include "ops/draw.hpp"

#include <cmath>

namespace cases {

inline Sample crop_and_resize(clrs_mode mode = CLRS_MODE_LINEAR) {
    Sample sample(CLRS_LIKE_EXACT, mode);
    sample.warp = CLRS_WARP_CROP_AND_RESIZE;
    return sample;
}

inline Operand boxes_of(const std::vector<double>& rows, const Form& form = f32) {
    return {form, {int64_t(rows.size() / 5), 5}, rows};
}

// Many overhang the source, lie on its edges or are inverted. With `odd`, some are nonsense.
inline std::vector<double> random_boxes(Draw& draw, const clrs_sample& sample, const Shape& source,
                                        int64_t count, bool odd) {
    const bool crops = sample.warp == CLRS_WARP_CROP_AND_RESIZE;
    std::vector<double> rows;
    for (int64_t k = 0; k < count; ++k) {
        const bool stray = odd && draw.one_in(8);
        rows.push_back(double(stray ? draw.one_of<int64_t>({-1, source[0], 60000})
                                    : draw.between(0, source[0] - 1)));
        const int64_t parts = draw.one_of<int64_t>({2, 1000});
        const size_t first = rows.size();
        for (int corner = 0; corner < 4; ++corner) {
            const int64_t length = crops ? 4 : source[3 - corner % 2];
            const double pixel =
                double(draw.between(-2 * parts, (length + 2) * parts)) / double(parts);
            rows.push_back(pixel / (crops ? 4 : sample.spatial_scale));
        }
        for (const size_t side : {first, first + 1}) {
            if (rows[side] > rows[side + 2] && !draw.one_in(8)) {
                std::swap(rows[side], rows[side + 2]);
            }
        }
        if (odd && draw.one_in(3)) {
            rows[first + draw.between(0, 3)] =
                draw.one_of<double>({std::nan(""), HUGE_VAL, -HUGE_VAL, 1e30, -3e38, 5e9, 900});
        }
    }
    return rows;
}

}  // namespace cases

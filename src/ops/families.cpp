#include "ops/families.hpp"

#include "ops/resize/convolve/convolve.hpp"
#include "ops/resize/cpu/cpu_resize.hpp"
#include "ops/resize/gather/gather.hpp"
#include "ops/resize/rows/rows.hpp"
#include "ops/sample/cpu/cpu_sample.hpp"
#include "ops/sample/direct/grid_sample.hpp"
#include "ops/sample/patch/grid_patch.hpp"

namespace clrs {
namespace {

// Each declines what it is not made for, and the first that does not decline is taken.
constexpr std::array resize_families{cpu_resize_launch, rows_launch, convolve_launch,
                                     convolve_fixed_launch, gather_launch};
constexpr std::array sample_families{cpu_sample_launch, grid_patch_launch, grid_sample_launch};

template <class Families, class Work>
std::optional<Launch> first_launch(const Families& families, const Target& target,
                                   const Work& work) {
    for (const auto family : families) {
        if (std::optional<Launch> launch = family(target, work)) {
            return launch;
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<Launch> resize_launch(const Target& target, const Pass& pass) {
    return first_launch(resize_families, target, pass);
}

Launch sample_launch(const Target& target, const Sampling& sampling) {
    return first_launch(sample_families, target, sampling).value();
}

}  // namespace clrs

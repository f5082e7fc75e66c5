#include "ops/launch/request.hpp"

#include "common/failure.hpp"

#include <algorithm>

namespace clrs {

Operands Blueprint::operands_for(std::optional<int64_t> count) const {
    Operands touched = operands;
    if (!count) {
        return touched;
    }
    require(most_count.has_value(), "has_count is set, but the plan is not for matrices or boxes");
    require(*count >= 0 && count <= most_count, "count is ", *count, ", but the plan is for 0 to ",
            most_count.value_or(0), " batch items");
    for (auto& [slot, tensor, shares] : touched) {
        const bool is_source = slot == Slot::source || slot == Slot::u || slot == Slot::v;
        if (!is_source && tensor.storage == CLRS_BUFFER) {
            tensor.shape[0] = std::min(tensor.shape[0], *count);
        }
    }
    return touched;
}

const Launch* Blueprint::first_tuned_launch() const {
    const auto found = std::find_if(launches.begin(), launches.end(),
                                    [](const Launch& launch) { return !launch.program.is_plain; });
    return found != launches.end() ? &*found : nullptr;
}

Request::Request(const char* name, clrs_tier tier, clrs_compile compile, LayOut lay_out)
    : tier_(tier), compile_(compile), lay_out_(std::move(lay_out)) {
    require(tier >= CLRS_TIER_AUTO && tier <= CLRS_TIER_TUNED, name, ".tier is ", tier,
            ", which is no clrs_tier");
    require(compile >= CLRS_COMPILE_ANY && compile <= CLRS_COMPILE_NEVER, name, ".compile is ",
            compile, ", which is no clrs_compile");
}

Blueprint Request::operator()(Target target) const {
    target.tier = forced_tier(target);
    Blueprint blueprint = lay_out_(target);
    const Launch* tuned = blueprint.first_tuned_launch();
    if (target.tier == CLRS_TIER_AUTO &&
        (tuned != nullptr ? tuned->shape.plain != 0 : !target.is_measured)) {
        target.tier = CLRS_TIER_PLAIN;
        return lay_out_(target);
    }
    return blueprint;
}

clrs_tier Request::forced_tier(const Target& target) const {
    // Mesa 26.1 refuses the tuned kernels' pragmas, and puts their arrays in private memory.
    if (target.device.is_mesa) {
        return CLRS_TIER_PLAIN;
    }
    return tier_ != CLRS_TIER_AUTO ? tier_ : target.tier;
}

Request Request::with_tier(clrs_tier tier) const {
    Request changed = *this;
    changed.tier_ = tier;
    return changed;
}

Request Request::compiling_all() const {
    Request changed = *this;
    changed.compile_ = CLRS_COMPILE_ANY;
    return changed;
}

}  // namespace clrs

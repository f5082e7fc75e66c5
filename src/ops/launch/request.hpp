#pragma once

#include "ops/launch/blueprint.hpp"

namespace clrs {

// An operation that owns all that it needs, so that it can be laid out again in other ways.
class Request {
public:
    using LayOut = std::function<Blueprint(const Target&)>;

    // Checks the two fields, which belong to the struct that messages call `name`.
    Request(const char* name, clrs_tier tier, clrs_compile compile, LayOut lay_out);

    // In the tier that is forced, or else the one that the device or its tuning prefers.
    Blueprint operator()(Target target) const;

    // CLRS_TIER_AUTO unless the driver, the request or the environment forces one.
    [[nodiscard]] clrs_tier forced_tier(const Target& target) const;
    [[nodiscard]] clrs_compile compile() const { return compile_; }

    [[nodiscard]] Request with_tier(clrs_tier tier) const;
    [[nodiscard]] Request compiling_all() const;

private:
    clrs_tier tier_;
    clrs_compile compile_;
    LayOut lay_out_;
};

}  // namespace clrs

// An operation worked out for a device, before anything is compiled or uploaded.
#pragma once

#include "device/program_spec.hpp"
#include "ops/target.hpp"

#include <clresample/clresample.h>

#include <array>
#include <optional>
#include <vector>

namespace clrs {

// The first four are the caller's bindings.
enum class Slot { source, destination, coordinates, scratch, tables, none };
constexpr auto destination_slot = static_cast<size_t>(Slot::destination);

struct Operand {
    Slot slot = Slot::none;
    uint64_t offset = 0;  // bytes past the binding's own
};

// Every kernel takes a source, a destination, and its tables or coordinates.
struct Launch {
    ProgramSpec program;
    std::array<Operand, 3> operands;
    std::vector<unsigned char> parameters;
    std::vector<int32_t> tables;
    std::array<size_t, 3> groups{};
    std::string kind;
};

// An empty operation has tensors but no launches.
struct Blueprint {
    std::array<std::optional<clrs_tensor>, 3> tensors;  // by Slot
    std::vector<Launch> launches;
    uint64_t scratch_bytes = 0;
};

// A request that owns all that it needs, so that it can be worked out again with other shapes.
using Request = std::function<Blueprint(const Target&)>;

constexpr std::array<const char*, 4> binding_names{"source", "destination", "coordinates",
                                                   "scratch"};

}  // namespace clrs

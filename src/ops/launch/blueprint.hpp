// An operation worked out for a device, before anything is compiled or uploaded.
#pragma once

#include "device/program_spec.hpp"
#include "ops/launch/operands.hpp"
#include "ops/launch/table_words.hpp"
#include "ops/launch/target.hpp"

#include <functional>
#include <optional>

namespace clrs {

// Enqueueing keeps these on the stack.
constexpr size_t max_arguments = 8;
constexpr size_t max_parameter_bytes = 896;

// A memory argument of a kernel.
struct Argument {
    std::optional<Place> place;  // none for the launch's own tables
    size_t origin_field = 0;     // the byte of the parameters where the place's origin goes
};

using Groups = std::array<size_t, 3>;

// Changes copies of a launch's parameters and groups, to make only `count` batch items.
using Shorten = std::function<void(int64_t count, unsigned char* parameters, Groups& groups)>;

struct Launch {
    ProgramSpec program;
    std::vector<Argument> arguments;
    std::vector<unsigned char> parameters;
    TableWords tables;
    Groups groups{};
    Shorten shorten;  // set if the blueprint takes a count
    std::string kind;
    LaunchShape shape;

    // With 64-bit addresses.
    [[nodiscard]] size_t argument_bytes() const { return parameters.size() + 8 * arguments.size(); }
};

// An image that the launches find as a buffer. See staging.hpp.
struct StagedImage {
    Slot slot;
    size_t offset, width, height, bytes;
};

// An empty operation has operands but no launches.
struct Blueprint {
    Operands operands;
    std::vector<Launch> launches;
    uint64_t scratch_bytes = 0;
    std::optional<int64_t> most_count = {};  // none if it takes no count
    std::vector<StagedImage> staged_images = {};
    uint64_t staging_bytes = 0;

    // As much of the operands as a run with that count touches. Refuses a count that it cannot
    // take.
    [[nodiscard]] Operands operands_for(std::optional<int64_t> count) const;
    [[nodiscard]] const Launch* first_tuned_launch() const;
};

}  // namespace clrs

// An operation worked out for a device, before anything is compiled or uploaded.
#pragma once

#include "device/program_spec.hpp"
#include "ops/launch/operands.hpp"
#include "ops/launch/table_words.hpp"
#include "ops/launch/target.hpp"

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

struct Launch {
    ProgramSpec program;
    std::vector<Argument> arguments;
    std::vector<unsigned char> parameters;
    TableWords tables;
    std::array<size_t, 3> groups{};
    std::string kind;
    LaunchShape shape;

    // With 64-bit addresses.
    [[nodiscard]] size_t argument_bytes() const { return parameters.size() + 8 * arguments.size(); }
};

// An empty operation has operands but no launches.
struct Blueprint {
    Operands operands;
    std::vector<Launch> launches;
    uint64_t scratch_bytes = 0;

    [[nodiscard]] const Launch* first_tuned_launch() const;
};

}  // namespace clrs

// The memory that an operation works on.
#pragma once

#include <clresample/clresample.h>

#include <array>
#include <optional>
#include <vector>

namespace clrs {

// Each is a field of the caller's bindings.
enum class Slot { source, destination, coordinates, scratch, batch_indices, u, v };

template <class Value>
struct BySlot {
    std::array<Value, 7> values{};

    constexpr Value& operator[](Slot slot) { return values[static_cast<size_t>(slot)]; }
    constexpr const Value& operator[](Slot slot) const { return values[static_cast<size_t>(slot)]; }
};

struct SlotUse {
    const char* name;
    bool read, written;
};

constexpr BySlot<SlotUse> slot_uses{{{
    {"source", true, false},
    {"destination", false, true},
    {"coordinates", true, false},
    {"scratch", true, true},
    {"batch_indices", true, false},
    {"u", true, false},
    {"v", true, false},
}}};

// What a caller gives for one run.
template <class Memory>
struct Bound : BySlot<Memory> {
    std::optional<int64_t> count;  // of the destination's batch items to make
};

using Bindings = Bound<clrs_memory>;

// A tensor that the caller binds.
struct Operand {
    Slot slot;
    clrs_tensor tensor;
    std::optional<Slot> shares{};  // whose memory it lies in, if its own slot is left empty

    [[nodiscard]] const char* name() const { return slot_uses[slot].name; }
    [[nodiscard]] bool is_written() const { return slot_uses[slot].written; }
};

using Operands = std::vector<Operand>;

// One, or the planes of a YUV frame.
Operands source_operands(const clrs_tensor& source);

// Where a launch finds a tensor: its own slot, or a part of the scratch.
struct Place {
    Slot slot;
    uint64_t offset = 0;  // bytes past the binding's own
};

}  // namespace clrs

// What laying out any kernel's launch takes: its shape, arguments, options and parameters.
#pragma once

#include "ops/launch/blueprint.hpp"
#include "ops/launch/options.hpp"
#include "ops/launch/prefetching.hpp"

#include <cstddef>

namespace clrs {

// What a tensor is to a kernel. Its options start with `prefix`.
struct Use {
    const char* prefix;
    bool written;
    size_t origin_field;
};

constexpr Use as_source{"SOURCE", false, offsetof(Origins, source)};
constexpr Use as_destination{"DESTINATION", true, offsetof(Origins, destination)};
constexpr Use as_coordinates{"COORDINATES", false, offsetof(Origins, coordinates)};

// Refuses a buffer that the device's integers cannot index.
void check_index_width(const Target& target, const clrs_tensor& tensor);

class LaunchBuilder {
public:
    // `path` is the kernel's file under kernels/, without ".cl". The kernel is named after it, and
    // so are its kinds, unless stored tuning knows them by another name.
    LaunchBuilder(const Target& target, std::string_view path, std::string_view kind = {});

    // Describes the launch by `words`, after the kernel's name, and returns its shape.
    // `finer_words` tell built-in shapes apart, within a kind that stored tuning knows as one.
    LaunchShape choose_shape(const std::string& words, const BuiltInShapes& built_in,
                             const std::string& finer_words = {});

    [[nodiscard]] bool uses_ptx() const { return options_.inline_ptx; }

    // The size of the kernel's local arrays, which it asserts. False if the device has no room.
    [[nodiscard]] bool claim_local_memory(int64_t bytes);

    // For a kernel that may sweep. One program serves its launches that do and those that do not.
    void allow_prefetch() { options_.prefetch = prefetching_.lead_bytes > 0; }

    // The launch reads all of the tensor, going through `axes` as the digits of a number, the first
    // slowest. If that is its order in memory too, groups prefetch for those that follow.
    void sweeps_source(const clrs_tensor& tensor, const std::vector<int>& axes) {
        prefetching_.source_bytes = swept_bytes(tensor, axes);
    }
    void sweeps_coordinates(const clrs_tensor& tensor, const std::vector<int>& axes) {
        prefetching_.coordinates_bytes = swept_bytes(tensor, axes);
    }

    template <class Options>
    void define(const Options& options) {
        options.print(defines_);
    }

    // No pixel is picked by the kernel's sums, so they need not be fused where that is slow.
    void allow_unfused_sums() { options_.exact_sums = false; }

    // Adds the kernel's next memory argument. Its tables, if it has any, are the last.
    void add_operand(const Use& use, const clrs_tensor& tensor, Place place);

    // Returns the position of `words` in the tables, which is aligned to 16 bytes.
    int add_table(std::vector<int32_t> words) {
        return static_cast<int>(launch_.tables.add(std::move(words)));
    }
    int add_table(TablePieces pieces) {
        return static_cast<int>(launch_.tables.add(std::move(pieces)));
    }
    // Starts the tables with a struct. Once that has been added, this replaces it.
    template <class Head>
    void set_table_head(const Head& head) {
        launch_.tables.set_first(as_words(std::vector{head}));
    }

    // The kernel numbers this many things, and gets 64 bits if it needs them.
    void counts_up_to(int64_t count);

    // `parameters` starts with a LaunchHeader, which this fills in.
    template <class Parameters>
    Launch finish(const Parameters& parameters, int64_t items) {
        static_assert(sizeof parameters <= max_parameter_bytes);
        set_parameters(&parameters, sizeof parameters);
        number_in_a_row(items);
        return finish();
    }

    // The same where the items' slowest digit is the destination's `batch`, which may be cut short.
    template <class Parameters>
    Launch finish(const Parameters& parameters, int64_t items, int64_t batch) {
        allow_shorter_row(items / batch);
        return finish(parameters, items);
    }

    // `parameters` starts with Origins.
    template <class Parameters>
    Launch finish_plain(const Parameters& parameters, const std::array<size_t, 3>& groups) {
        set_parameters(&parameters, sizeof parameters);
        launch_.groups = groups;
        return finish();
    }

private:
    // Of kernels/lib/base.cl and instructions.cl.
    struct BaseOptions {
        int group_size = 0;
        int register_budget = 0;
        bool is_plain = false;
        bool is_for_mesa = false;
        bool has_fma = false;
        bool exact_sums = true;
        bool wide_indices = false;
        int64_t parameter_bytes = 0;
        int64_t local_bytes = 0;
        bool trace = false;
        bool inline_ptx = false;
        bool prefetch = false;

        void print(Defines& defines) const;
    };

    void set_parameters(const void* parameters, size_t bytes);
    void number_in_a_row(int64_t items);
    void allow_shorter_row(int64_t items_per_count);
    Launch finish();

    const Target& target_;
    Launch launch_;
    BaseOptions options_;
    Defines defines_;
    Prefetching prefetching_;
};

}  // namespace clrs

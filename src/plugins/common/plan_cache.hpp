// The plans that a plugin has used last, so that a graph plans its nodes once.
#pragma once

#include <clresample/clresample.hpp>

#include <algorithm>
#include <list>
#include <mutex>
#include <optional>

namespace clresample::plugins {

// Thread-safe. `supports` and the `plan` calls answer as Runtime's do.
class PlanCache {
public:
    // Far more than the distinct resizes of one model; a plan holds little but its tables.
    static constexpr std::size_t capacity = 128;

    explicit PlanCache(Runtime runtime) : runtime_(std::move(runtime)) {}

    [[nodiscard]] const Runtime& runtime() const { return runtime_; }

    Plan plan(const clrs_resize& resize, const clrs_tensor& source,
              const clrs_tensor& destination) {
        // A key would hold the addresses of the channels' values, not the values.
        if (resize.channel_count != 0) {
            return runtime_.plan(resize, source, destination);
        }
        return find_or_make(key_of(resize, source, destination),
                            [&] { return runtime_.plan(resize, source, destination); });
    }

    Plan plan(const clrs_sample& sample, const clrs_tensor& source, const clrs_tensor& coordinates,
              const clrs_tensor& destination) {
        return find_or_make(key_of(sample, source, coordinates, destination), [&] {
            return runtime_.plan(sample, source, coordinates, destination);
        });
    }

    Plan plan_affine_grid(const clrs_sample& sample, const clrs_tensor& matrices,
                          const clrs_tensor& grid) {
        return find_or_make(key_of(sample, matrices, grid),
                            [&] { return runtime_.plan_affine_grid(sample, matrices, grid); });
    }

    // Builds no tables for a plan that is held.
    Support supports(const clrs_resize& resize, const clrs_tensor& source,
                     const clrs_tensor& destination) {
        return find(key_of(resize, source, destination))
                   ? Support{CLRS_OK, ""}
                   : runtime_.supports(resize, source, destination);
    }

    [[nodiscard]] Support supports(const clrs_sample& sample, const clrs_tensor& source,
                                   const clrs_tensor& coordinates,
                                   const clrs_tensor& destination) const {
        return runtime_.supports(sample, source, coordinates, destination);
    }

    [[nodiscard]] std::uint64_t plans_made() const {
        const std::lock_guard lock(mutex_);
        return plans_made_;
    }

    [[nodiscard]] std::size_t plans_held() const {
        const std::lock_guard lock(mutex_);
        return entries_.size();
    }

private:
    using Entries = std::list<std::pair<std::string, Plan>>;

    // The public structs have no padding, and each operation's key has a length of its own.
    template <class... Descriptions>
    static std::string key_of(const Descriptions&... descriptions) {
        std::string key;
        (key.append(reinterpret_cast<const char*>(&descriptions), sizeof descriptions), ...);
        return key;
    }

    Entries::iterator position_of(const std::string& key) {
        return std::find_if(entries_.begin(), entries_.end(),
                            [&](const auto& entry) { return entry.first == key; });
    }

    std::optional<Plan> find(const std::string& key) {
        const std::lock_guard lock(mutex_);
        const auto entry = position_of(key);
        if (entry == entries_.end()) {
            return std::nullopt;
        }
        entries_.splice(entries_.begin(), entries_, entry);
        return entry->second;
    }

    // Planning may compile, so it runs without the lock.
    template <class Make>
    Plan find_or_make(const std::string& key, const Make& make) {
        if (std::optional<Plan> held = find(key)) {
            return *held;
        }
        Plan made = make();
        const std::lock_guard lock(mutex_);
        ++plans_made_;
        if (position_of(key) == entries_.end()) {
            entries_.emplace_front(key, made);
        }
        if (entries_.size() > capacity) {
            entries_.pop_back();
        }
        return made;
    }

    Runtime runtime_;
    mutable std::mutex mutex_;
    Entries entries_;  // the most recently used first
    std::uint64_t plans_made_ = 0;
};

}  // namespace clresample::plugins

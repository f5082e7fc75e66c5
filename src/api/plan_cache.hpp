// The plans behind the calls that take descriptions and run at once.
#pragma once

#include "ops/launch/plan.hpp"

#include <list>
#include <mutex>
#include <unordered_map>

namespace clrs {

// A request's descriptions, field by field, with the values that they point to.
class PlanKey {
public:
    PlanKey(const clrs_resize* resize, const clrs_tensor* source, const clrs_tensor* destination);
    PlanKey(const clrs_sample* sample, const clrs_tensor* source, const clrs_tensor* coordinates,
            const clrs_tensor* destination);
    PlanKey(const clrs_sample* sample, const clrs_tensor* matrices, const clrs_tensor* grid);

    std::string bytes;

private:
    explicit PlanKey(char operation);
    template <class... Fields>
    void add(const Fields&... fields);
    template <class Value>
    void add_values(const Value* values, int64_t count);
    template <class Operation>
    void add_channels(const Operation& operation, const clrs_tensor& destination, int axis);
    clrs_sample add_sample(const clrs_sample* given);
    clrs_tensor add_tensor(const clrs_tensor* given, const char* name);
};

// Least recently used out first. Every call is thread-safe.
class PlanCache {
public:
    static constexpr size_t most_plans = 128;
    static constexpr uint64_t most_held_bytes = uint64_t{64} << 20;

    // `tuned_programs` counts those compiled so far. When it grows, stand-ins are planned again.
    std::shared_ptr<const Plan> find(const PlanKey& key, uint64_t tuned_programs);
    void put(PlanKey key, std::shared_ptr<const Plan> plan, uint64_t tuned_programs);

    // Call when stored programs or tuning have changed.
    void clear();

    void add_counts_to(clrs_cache_info& info) const;

private:
    struct Held {
        std::string key;
        std::shared_ptr<const Plan> plan;
        uint64_t tuned_programs;
    };
    using List = std::list<Held>;

    void move_out(List::iterator held, List& dropped);

    mutable std::mutex mutex_;
    List newest_first_;
    std::unordered_map<std::string_view, List::iterator> index_;
    uint64_t held_bytes_ = 0;
    uint64_t made_ = 0;
};

}  // namespace clrs

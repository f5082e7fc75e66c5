#include "api/plan_cache.hpp"

#include "api/boundary.hpp"

namespace clrs {
namespace {

constexpr size_t usual_key_bytes = 768;

// A field that is added to one of these must be added to its key.
template <class Struct, class Field>
constexpr bool ends_with(Field Struct::* /*field*/, size_t offset) {
    return sizeof(Struct) == offset + sizeof(Field);
}
static_assert(ends_with(&clrs_resize::reserved, offsetof(clrs_resize, reserved)));
static_assert(ends_with(&clrs_sample::deviation, offsetof(clrs_sample, deviation)));
static_assert(ends_with(&clrs_tensor::planes, offsetof(clrs_tensor, planes)));

}  // namespace

PlanKey::PlanKey(char operation) {
    bytes.reserve(usual_key_bytes);
    bytes += operation;
}

template <class... Fields>
void PlanKey::add(const Fields&... fields) {
    (bytes.append(reinterpret_cast<const char*>(&fields), sizeof fields), ...);
}

template <class Value>
void PlanKey::add_values(const Value* values, int64_t count) {
    add(values != nullptr);
    if (values != nullptr) {
        bytes.append(reinterpret_cast<const char*>(values),
                     static_cast<size_t>(count) * sizeof(Value));
    }
}

clrs_tensor PlanKey::add_tensor(const clrs_tensor* given, const char* name) {
    const clrs_tensor tensor = read_struct(given, name);
    const int rank = std::clamp(tensor.rank, 0, CLRS_MAX_RANK);
    add(tensor.type, tensor.storage, tensor.rank, tensor.packed_axis, tensor.lanes,
        tensor.pixel_format);
    if (tensor.pixel_format != CLRS_PIXELS_NONE) {
        add(tensor.yuv_matrix, tensor.yuv_full_range, tensor.yuv_arithmetic, tensor.planes);
    }
    add_values(tensor.shape, rank);
    if (tensor.storage == CLRS_IMAGE2D) {
        add_values(tensor.step_x, rank);
        add_values(tensor.step_y, rank);
        add(tensor.image_format.image_channel_order, tensor.image_format.image_channel_data_type);
    } else {
        add_values(tensor.strides, rank);
    }
    return tensor;
}

template <class Operation>
void PlanKey::add_channels(const Operation& operation, const clrs_tensor& destination, int axis) {
    // Planning refuses any other count, and reads no value then.
    const bool has_count = axis >= 0 && axis < std::min(destination.rank, CLRS_MAX_RANK) &&
                           operation.channel_count == destination.shape[axis] &&
                           operation.channel_count > 0 && operation.channel_count <= INT32_MAX;
    const int64_t count = has_count ? operation.channel_count : 0;
    add(operation.channel_count);
    add_values(operation.channel_order, count);
    add_values(operation.channel_fill, count);
    add_values(operation.mean, count);
    add_values(operation.deviation, count);
}

clrs_sample PlanKey::add_sample(const clrs_sample* given) {
    const clrs_sample s = read_struct(given, "sample");
    add(s.warp, s.filter, s.padding, s.align_corners, s.cubic_coefficient, s.fill, s.arithmetic,
        s.reserved, s.tier, s.compile, s.antialias, s.batch_index_bytes, s.spatial_scale,
        s.sampling_ratio, s.aligned, s.pool);
    return s;
}

PlanKey::PlanKey(const clrs_resize* resize, const clrs_tensor* source,
                 const clrs_tensor* destination)
    : PlanKey('r') {
    add_tensor(source, "source");
    clrs_tensor to = add_tensor(destination, "destination");
    const clrs_resize r = read_struct(resize, "resize");
    add(r.filter, r.map, r.rounding, r.has_scale, r.scale, r.step, r.offset, r.roi_start, r.roi_end,
        r.cubic_coefficient, r.lanczos_lobes, r.antialias, r.edge, r.arithmetic,
        r.integer_arithmetic, r.channel_axis, r.source_start, r.source_length, r.target_start,
        r.target_length, r.fill, r.tier, r.compile, r.rotation, r.mirror, r.argmax, r.reserved);
    if (r.argmax != 0) {
        std::fill_n(to.shape, CLRS_MAX_RANK, r.channel_count);  // the values are the scores'
    }
    add_channels(r, to, r.channel_axis);
}

PlanKey::PlanKey(const clrs_sample* sample, const clrs_tensor* source,
                 const clrs_tensor* coordinates, const clrs_tensor* destination)
    : PlanKey('s') {
    add_tensor(source, "source");
    add_tensor(coordinates, "coordinates");
    const clrs_tensor to = add_tensor(destination, "destination");
    add_channels(add_sample(sample), to, 1);
}

PlanKey::PlanKey(const clrs_sample* sample, const clrs_tensor* matrices, const clrs_tensor* grid)
    : PlanKey('g') {
    add_tensor(matrices, "matrices");
    add_tensor(grid, "grid");
    add_sample(sample);
}

std::shared_ptr<const Plan> PlanCache::find(const PlanKey& key, uint64_t tuned_programs) {
    const std::lock_guard lock(mutex_);
    const auto place = index_.find(key.bytes);
    if (place == index_.end()) {
        return nullptr;
    }
    const Held& held = *place->second;
    if (held.plan->is_stand_in() && held.tuned_programs < tuned_programs) {
        return nullptr;
    }
    newest_first_.splice(newest_first_.begin(), newest_first_, place->second);
    return held.plan;
}

void PlanCache::put(PlanKey key, std::shared_ptr<const Plan> plan, uint64_t tuned_programs) {
    const uint64_t bytes = plan->held_bytes();
    List added{{std::move(key.bytes), std::move(plan), tuned_programs}};
    // Releasing a plan calls the driver, which happens after the lock is gone.
    List dropped;
    const std::lock_guard lock(mutex_);
    ++made_;
    if (const auto previous = index_.find(added.front().key); previous != index_.end()) {
        move_out(previous->second, dropped);
    }
    if (bytes > most_held_bytes) {
        return;
    }
    index_.emplace(added.front().key, added.begin());
    newest_first_.splice(newest_first_.begin(), added);
    held_bytes_ += bytes;
    while (index_.size() > most_plans || held_bytes_ > most_held_bytes) {
        move_out(std::prev(newest_first_.end()), dropped);
    }
}

void PlanCache::move_out(List::iterator held, List& dropped) {
    held_bytes_ -= held->plan->held_bytes();
    index_.erase(held->key);
    dropped.splice(dropped.end(), newest_first_, held);
}

void PlanCache::clear() {
    List dropped;
    const std::lock_guard lock(mutex_);
    index_.clear();
    dropped.swap(newest_first_);
    held_bytes_ = 0;
}

void PlanCache::add_counts_to(clrs_cache_info& info) const {
    const std::lock_guard lock(mutex_);
    info.plans_made = made_;
    info.plans_held = index_.size();
}

}  // namespace clrs

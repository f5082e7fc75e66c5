#include "bench/report.hpp"
#include "bench/row.hpp"
#include "bench/text.hpp"

#include <nlohmann/json.hpp>

namespace clresample::bench {
namespace {

using Json = nlohmann::ordered_json;

// A table's names need not be UTF-8.
void write(std::ostream& out, const Json& object) {
    out << object.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
}

Json about(const DeviceInfo& device) {
    return {{"device", device.name},
            {"platform", device.platform},
            {"driver", device.driver},
            {"gpu", device.gpu},
            {"compute_units", device.compute_units}};
}

Json about(const DeviceInfo& device, const clrs_cache_info& cache) {
    Json object = about(device);
    object["programs_compiled"] = cache.compiled;
    object["programs_loaded"] = cache.loaded;
    return object;
}

Json about(const Workload& workload) {
    Json object{{"name", workload.name}, {"group", workload.group}, {"base", workload.base}};
    for (const char* column : {"op", "dtype", "like", "mode", "options", "bound"}) {
        object[column] = lower_case(workload.cells.at(column));
    }
    object["layout"] = layout_name(workload.source_layout);
    object["input"] = workload.input;
    object["output"] = workload.output;
    if (workload.has_regions()) {
        object["regions"] = workload.regions;
    }
    return object;
}

Json or_null(const std::optional<double>& value) {
    return value ? Json(*value) : Json();
}

Json about(const std::vector<Plan::Kernel>& kernels) {
    Json array = Json::array();
    for (const Plan::Kernel& kernel : kernels) {
        array.push_back(
            {{"name", kernel.name}, {"options", kernel.options}, {"tier", tier_name(kernel.tier)}});
    }
    return array;
}

Json about(const CheckedRow& row) {
    return {{"name", row.name},
            {"tier", tier_name(row.tier)},
            {"result", row.verdict_name()},
            {"reason", row.reason.empty() ? Json() : Json(row.reason)},
            {"ms", or_null(row.ms)},
            {"baseline_ms", or_null(row.baseline_ms)},
            {"kernels", about(row.kernels)}};
}

Json about(const RowResult& row) {
    Json object = about(row.workload);
    const auto if_measured = [&](const Json& value) {
        return row.failure.empty() ? value : Json();
    };
    object["error"] = row.failure.empty() ? Json() : Json(row.failure);
    object["bytes"] = if_measured(row.bytes);
    object["ms"] = if_measured(row.ms);
    object["floor_ms"] = if_measured(row.floor_ms);
    object["buffer_floor_ms"] = if_measured(row.buffer_floor_ms);
    object["baseline_ms"] = or_null(row.baseline_ms);
    object["relative_cost"] = or_null(row.relative_cost);
    object["scratch_bytes"] = row.scratch_bytes;
    object["kernels"] = about(row.kernels);
    return object;
}

Json about(const GroupSummary& summary) {
    return {{"group", summary.group},           {"memory_bound_rows", summary.rows},
            {"share_of_floor", summary.share},  {"share_of_buffer_floor", summary.buffer_share},
            {"lowest_row", summary.lowest_row}, {"lowest_share_of_floor", summary.lowest_share}};
}

Json about(const FirstResult& result) {
    return {{"ms", result.ms},
            {"programs_compiled", result.compiled},
            {"programs_loaded", result.loaded}};
}

Json about(const Startup& startup) {
    return {{"driver_cache", startup.driver_cache},
            {"cold", about(startup.cold)},
            {"second_process", about(startup.second)}};
}

Json about(const ShapeCosts& costs) {
    return {{"kind", costs.kind},
            {"random_shapes", costs.random_shapes},
            {"programs_compiled", costs.programs},
            {"plan_1080p_ms", costs.plan_ms},
            {"worst_plan_1080p_ms", costs.worst_plan_ms}};
}

Json about(const TunedRow& row) {
    const auto if_timed = [](double ms) { return ms != 0 ? Json(ms) : Json(); };
    return {{"name", row.name},
            {"before_ms", if_timed(row.default_ms)},
            {"after_ms", if_timed(row.best_ms)}};
}

template <class Item>
Json about_each(const std::vector<Item>& items) {
    Json array = Json::array();
    for (const Item& item : items) {
        array.push_back(about(item));
    }
    return array;
}

}  // namespace

void write_json(std::ostream& out, const DeviceInfo& device, const clrs_cache_info& cache,
                const std::vector<RowResult>& rows) {
    Json object = about(device, cache);
    object["workloads"] = about_each(rows);
    object["summaries"] = about_each(summarize(rows));
    write(out, object);
}

void write_json(std::ostream& out, const DeviceInfo& device, const clrs_cache_info& cache,
                std::size_t workloads_planned) {
    Json object = about(device, cache);
    object["workloads_planned"] = workloads_planned;
    write(out, object);
}

void write_json(std::ostream& out, const DeviceInfo& device, const std::vector<CheckedRow>& rows,
                bool passed) {
    Json object = about(device);
    object["version"] = clrs_version();
    object["passed"] = passed;
    object["checks"] = about_each(rows);
    write(out, object);
}

void write_json(std::ostream& out, const Overheads& overheads) {
    Json object = about(overheads.device);
    object["startups"] = about_each(overheads.startups);
    object["shapes"] = about_each(overheads.shapes);
    object["enqueue_us"] = overheads.enqueue.enqueue_us;
    object["bare_launch_us"] = overheads.enqueue.bare_launch_us;
    object["one_call_us"] = overheads.enqueue.one_call_us;
    object["longest_run_beside_compile_ms"] = overheads.stall.run_ms;
    object["longest_bare_launch_beside_compile_ms"] = overheads.stall.bare_ms;
    write(out, object);
}

void write_json(std::ostream& out, const DeviceInfo& device, const std::vector<TunedRow>& rows) {
    Json object = about(device);
    object["workloads"] = about_each(rows);
    write(out, object);
}

}  // namespace clresample::bench

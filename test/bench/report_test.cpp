#include "bench/commands.hpp"
#include "bench/results.hpp"
#include "bench/timing.hpp"
#include "support/catch.hpp"
#include "support/device.hpp"
#include "tables.hpp"

#include <nlohmann/json.hpp>

#include <cmath>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <thread>

using namespace clresample::bench;

namespace {

RowResult measured(const std::string& name, double ms, const std::string& group = "") {
    RowResult row;
    row.workload.name = name;
    row.workload.group = group;
    row.workload.memory_bound = true;
    row.bytes = 1000;
    row.ms = ms;
    row.floor_ms = row.buffer_floor_ms = 1;
    return row;
}

}  // namespace

TEST_CASE("a summary is the geometric mean of one group's memory-bound rows") {
    std::vector<RowResult> rows{measured("fast", 1), measured("slow", 4), measured("gather", 50),
                                measured("failed", 0), measured("apart", 10, "extra")};
    rows[2].workload.memory_bound = false;
    rows[3].failure = "wrong result";
    const std::vector<GroupSummary> summaries = summarize(rows);
    REQUIRE(summaries.size() == 2);
    CHECK(summaries[0].rows == 2);
    CHECK(std::abs(summaries[0].share - 0.5) < 1e-12);
    CHECK(summaries[0].lowest_row == "slow");
    CHECK(summaries[1].lowest_share == 0.1);
}

TEST_CASE("a variation's cost is for each byte") {
    RowResult variation = measured("variation", 6);
    variation.bytes = 2000;
    variation.workload.base = "base";
    CHECK(std::abs(relative_cost(variation, {measured("base", 2)}).value_or(0) - 1.5) < 1e-12);
    CHECK_FALSE(relative_cost(variation, {measured("other", 2)}).has_value());
}

TEST_CASE("a time includes the work that launches leave in the queue") {
    int queued = 0;
    const auto finish = [&] {
        std::this_thread::sleep_for(queued * std::chrono::microseconds(500));
        queued = 0;
    };
    CHECK(median_milliseconds([&] { ++queued; }, finish, 0.05) >= 0.5);
}

TEST_CASE("a row that cannot run fails the benchmark, and the others are still reported") {
    Selection selection;
    selection.table = "bench_report_test.tsv";
    std::ofstream(selection.table) << table_of(
        "huge resize f32 image2d 1,4,1000000,2 1000000,4 mnn nearest - 1 memory\n"
        "a\"b\xff resize f32 nchw 2,3,20,30 41,59 torch linear - 2 memory\n");
    std::ostringstream report;
    std::ostringstream text;
    const bool passed = run_benchmark(support::runtime(), selection, 0.01, {report, text, true});
    std::filesystem::remove(selection.table);

    CHECK_FALSE(passed);
    const auto json = nlohmann::json::parse(report.str());
    CHECK(text.str().rfind("device: " + json["device"].get<std::string>(), 0) == 0);
    CHECK_THAT(text.str(), Mentions("1 of 2 rows FAILED"));
    const auto& refused = json["workloads"][0];
    CHECK(refused["ms"].is_null());
    CHECK_THAT(refused["error"].get<std::string>(), Mentions("1000000"));
    const auto& timed = json["workloads"][1];
    CHECK(timed["bytes"] == 2 * 3 * (20 * 30 + 41 * 59) * 4);
    CHECK(timed["floor_ms"].get<double>() > 0);
    CHECK(timed["ms"].get<double>() > 0);
    CHECK_FALSE(timed["kernels"].empty());
}

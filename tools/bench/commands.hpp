// What the command line's `bench`, `selftest`, `cache warm` and `tune` do. Bad input throws an
// exception whose message names the cause.
#pragma once

#include "bench/programs.hpp"

#include <clresample/clresample.hpp>

#include <cstdint>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

namespace clresample::bench {

// Which workloads a command works on.
struct Selection {
    std::string table;              // a file; empty for a built-in table
    bool cliffs = false;            // the built-in sweep in place of the built-in workloads
    std::vector<std::string> rows;  // names, in which * stands for any text; empty for all
    bool table_batch = false;       // on a GPU too, use the input's batch and not gpu_batch
    std::int64_t batch_multiple = 1;
    std::optional<clrs_storage> storage;  // moves rows in the other storage to this one
    ProgramChoice programs;
};

struct Console {
    std::ostream& report;    // text, or one JSON object
    std::ostream& progress;  // lines for a person to watch
    bool json = false;

    // With a JSON report, the text is the progress.
    [[nodiscard]] std::ostream& text() const { return json ? progress : report; }
};

constexpr double default_row_seconds = 0.25;
constexpr double default_tune_seconds = 60;

// Checks and then times each workload for about `row_seconds`. Returns false if a row gave a wrong
// result or could not run; the report names it, and holds the other rows all the same.
bool run_benchmark(const Runtime& runtime, const Selection& selection, double row_seconds,
                   const Console& console);

// Checks and times a few small workloads in each tier. Returns false if a result is wrong, or if a
// plain program cannot run. Of `selection` it reads the rows, the storage and the programs.
bool run_selftest(const Runtime& runtime, const Selection& selection, const Console& console);

// Measures start-up, planning and enqueue costs, in cache folders of its own. It forks, so call it
// before the process has used OpenCL. `device` is a selector for Runtime::open.
void run_overheads(const std::string& device, const Console& console);

// Compiles into the runtime's cache the programs that the workloads get, and the plain ones that
// serve their other sizes.
void warm_cache(const Runtime& runtime, const Selection& selection, const Console& console);

// Tunes the workloads together for about `seconds`, into the runtime's cache.
void tune_workloads(const Runtime& runtime, const Selection& selection, double seconds,
                    const Console& console);

}  // namespace clresample::bench

// The reports, as text for people and as JSON.
#pragma once

#include "bench/device.hpp"
#include "bench/overheads.hpp"
#include "bench/results.hpp"

#include <cstddef>
#include <ostream>
#include <vector>

namespace clresample::bench {

void print_device(std::ostream& out, const DeviceInfo& device);

// Prints each row as it comes, so that a run that is cut short leaves what it measured.
class TextTable {
public:
    TextTable(std::ostream& out, const std::vector<Workload>& workloads, double buffer_bandwidth);

    void print(const RowResult& row) const;
    void print_summary(const std::vector<RowResult>& rows) const;

private:
    std::ostream& out_;
    int name_width_ = 0;
    bool has_bases_ = false;
};

void print_overheads(std::ostream& out, const Overheads& overheads);
void print_checked(std::ostream& out, const CheckedRow& row);
void print_progress(std::ostream& out, double fraction, const TunedRow& row);
void print_tuned(std::ostream& out, const std::vector<TunedRow>& rows);

void write_json(std::ostream& out, const DeviceInfo& device, const clrs_cache_info& cache,
                const std::vector<RowResult>& rows);
void write_json(std::ostream& out, const DeviceInfo& device, const clrs_cache_info& cache,
                std::size_t workloads_planned);
void write_json(std::ostream& out, const DeviceInfo& device, const std::vector<CheckedRow>& rows,
                bool passed);
void write_json(std::ostream& out, const Overheads& overheads);
void write_json(std::ostream& out, const DeviceInfo& device, const std::vector<TunedRow>& rows);

}  // namespace clresample::bench

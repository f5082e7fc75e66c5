#include "bench/table.hpp"

#include "bench/embedded.hpp"
#include "bench/row.hpp"
#include "bench/sheet.hpp"
#include "bench/text.hpp"
#include "platform/platform.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <limits>
#include <set>
#include <stdexcept>
#include <system_error>

namespace clresample::bench {
namespace {

using Words = std::vector<std::string>;

constexpr std::size_t max_table_bytes = 1 << 20;

std::string read_file(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    std::string text(max_table_bytes + 1, '\0');
    file.read(text.data(), static_cast<std::streamsize>(text.size()));
    if (!file.is_open() || file.bad()) {
        throw std::system_error(errno, std::generic_category(), "cannot read the table " + path);
    }
    text.resize(file.gcount());
    if (text.size() > max_table_bytes) {
        throw std::runtime_error(path + " is larger than the 1 MiB that a table may have");
    }
    return text;
}

Words parse_header(Words columns) {
    for (std::string& column : columns) {
        column = lower_case(column);
        std::replace_if(
            column.begin(), column.end(), [](char c) { return c == ' ' || c == '-'; }, '_');
    }
    const auto count = [&](const char* column) {
        return std::count(columns.begin(), columns.end(), column);
    };
    const auto refuse_if = [](bool wrong, const std::string& fault, const char* column) {
        if (wrong) {
            throw std::runtime_error("the header " + fault + " the column '" + column + "'");
        }
    };
    for (const char* column : required_columns) {
        refuse_if(count(column) == 0, "lacks", column);
        refuse_if(count(column) > 1, "repeats", column);
    }
    for (const char* column : optional_columns) {
        refuse_if(count(column) > 1, "repeats", column);
    }
    return columns;
}

Cells by_column(const Words& columns, Words row, char separator) {
    // Spreadsheets fill lines up with empty cells. With commas, a list that lacks its quotes would
    // push an empty cell out in the same way.
    while (separator != ',' && row.back().empty()) {
        row.pop_back();
    }
    if (row.size() > columns.size() || row.size() == 1) {
        throw std::runtime_error("expected " + std::to_string(columns.size()) +
                                 " cells, separated as in the header, and found " +
                                 std::to_string(row.size()) +
                                 (separator == ',' && row.size() > 1
                                      ? ": a cell that holds commas needs quotes around it"
                                      : ""));
    }
    row.resize(columns.size());
    Cells cells;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        cells.emplace(columns[i], row[i]);
    }
    return cells;
}

void register_name(const Workload& workload, std::set<std::string>& earlier) {
    if (!workload.base.empty() && earlier.count(workload.base) == 0) {
        throw std::runtime_error("base '" + workload.base + "' names no earlier row");
    }
    if (!earlier.insert(workload.name).second) {
        throw std::runtime_error("name '" + workload.name + "' is taken by an earlier row");
    }
}

std::vector<Workload> load_table(const Selection& selection) {
    if (!selection.table.empty()) {
        return parse_table(read_file(selection.table), selection.table);
    }
    return parse_table(selection.cliffs ? embedded::cliffs : embedded::workloads, "built-in table");
}

std::vector<Workload> keep_named(const std::vector<Workload>& table, const Words& patterns) {
    std::set<std::string> unmatched(patterns.begin(), patterns.end());
    std::vector<Workload> kept;
    for (const Workload& workload : table) {
        bool wanted = patterns.empty();
        for (const std::string& pattern : patterns) {
            if (pattern == workload.name || platform::fits_pattern(workload.name, pattern)) {
                wanted = true;
                unmatched.erase(pattern);
            }
        }
        if (wanted) {
            kept.push_back(workload);
        }
    }
    if (!unmatched.empty()) {
        throw std::runtime_error("no row of the table is named '" + *unmatched.begin() + "'");
    }
    return kept;
}

// MNN has the same packing in both storages.
void move_to(clrs_storage storage, Workload& workload) {
    const clrs_layout layout =
        storage == CLRS_IMAGE2D ? CLRS_LAYOUT_MNN_IMAGE : CLRS_LAYOUT_MNN_BUFFER;
    if (source_tensor(workload).storage != storage) {
        workload.source_layout = layout;
    }
    if (destination_tensor(workload).storage != storage) {
        workload.destination_layout = layout;
    }
    if (storage == CLRS_IMAGE2D && (workload.padded || workload.unaligned)) {
        throw std::runtime_error(workload.name + " is padded or unaligned, which needs buffers");
    }
}

}  // namespace

std::vector<Workload> parse_table(const std::string& text, const std::string& origin) {
    if (text.find('\0') != std::string::npos) {
        throw std::runtime_error(origin + " is not UTF-8 text: save it as UTF-8");
    }
    Sheet sheet(text);
    if (!sheet.find_header({required_columns.begin(), required_columns.end()})) {
        throw std::runtime_error(origin + " has no line that names the columns (op, dtype, input " +
                                 "and so on) with tabs, commas or semicolons between them");
    }
    std::set<std::string> names;
    std::vector<Workload> table;
    try {
        const Words columns = parse_header(sheet.next_row());
        for (Words row = sheet.next_row(); !row.empty(); row = sheet.next_row()) {
            table.push_back(
                parse_row(by_column(columns, row, sheet.separator()), table.size() + 1));
            register_name(table.back(), names);
        }
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(origin + ", line " + std::to_string(sheet.line()) + ": " +
                                 error.what());
    }
    if (table.empty()) {
        throw std::runtime_error(origin + " holds no workloads");
    }
    return table;
}

std::vector<Workload> select_workloads(const Selection& selection, bool on_gpu) {
    return select_workloads(load_table(selection), selection, on_gpu);
}

std::vector<Workload> select_workloads(const std::vector<Workload>& table,
                                       const Selection& selection, bool on_gpu) {
    if (selection.batch_multiple < 1 ||
        selection.batch_multiple > std::numeric_limits<std::int32_t>::max()) {
        throw std::runtime_error("batch multiple " + std::to_string(selection.batch_multiple) +
                                 " must be from 1 to 2147483647");
    }
    std::vector<Workload> workloads = keep_named(table, selection.rows);
    for (Workload& workload : workloads) {
        if (on_gpu && !selection.table_batch) {
            workload.input[0] = workload.gpu_batch;
        }
        workload.input[0] *= selection.batch_multiple;
        workload.programs = selection.programs;
        if (selection.storage) {
            move_to(*selection.storage, workload);
        }
    }
    return workloads;
}

}  // namespace clresample::bench

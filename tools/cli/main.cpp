#include "arguments/parse.hpp"
#include "commands/commands.hpp"
#include "device/open.hpp"
#include "messages.hpp"
#include "platform/signals.hpp"

#include <algorithm>
#include <new>
#include <string_view>

namespace clresample::cli {
namespace {

constexpr int success = 0;
constexpr int failure = 1;
constexpr int wrong_usage = 2;

int print(const Report& report, const GlobalOptions& global) {
    std::cout << (global.json ? report_json(report) : report_text(report)) << '\n';
    return success;
}

int run_workloads(const Request& request) {
    const BenchOptions& options = request.bench;
    const bench::Console console{std::cout, std::cerr, request.global.json};
    if (options.overheads) {
        bench::run_overheads(request.global.device, console);
        return success;
    }
    bench::Selection selection = options.selection;
    selection.storage = request.global.storage;
    selection.programs = request.global.programs;
    if (request.command == Command::selftest) {
        const Runtime runtime = open_runtime(request.global);
        return bench::run_selftest(runtime, selection, console) ? success : failure;
    }
    if (request.command == Command::cache_warm) {
        bench::warm_cache(open_runtime_with_folder(request.global), selection, console);
        return success;
    }
    if (request.command == Command::tune) {
        selection.table_batch = !options.gpu_batch;
        bench::tune_workloads(open_runtime_with_folder(request.global), selection,
                              options.seconds.value_or(bench::default_tune_seconds), console);
        return success;
    }
    const double seconds = options.seconds.value_or(bench::default_row_seconds);
    const Runtime runtime = open_runtime(request.global);
    return bench::run_benchmark(runtime, selection, seconds, console) ? success : failure;
}

int run(const Request& request) {
    const GlobalOptions& global = request.global;
    switch (request.command) {
        case Command::help:
            std::cout << request.help;
            return success;
        case Command::version:
            return print(VersionReport{clrs_version()}, global);
        case Command::resize:
            return print(resize_file(global, request.resize), global);
        case Command::sample:
            return print(sample_file(global, request.sample), global);
        case Command::chart:
            return print(draw_chart(request.file), global);
        case Command::devices:
            return print(list_devices(global), global);
        case Command::cache_info:
            return print(inspect_cache(global), global);
        case Command::cache_clear:
            return print(clear_cache(global), global);
        case Command::cache_export:
            return print(export_cache(global, request.file), global);
        case Command::cache_import:
            return print(import_cache(global, request.file), global);
        default:
            return run_workloads(request);
    }
}

// These have succeeded once their file is in place, whatever becomes of the report.
bool writes_file(Command command) {
    return command == Command::resize || command == Command::sample || command == Command::chart ||
           command == Command::cache_export;
}

int run_reporting_errors(int argc, char** argv) {
    const auto complain = [&](const std::string& message, int status) {
        std::cerr << report_text(ErrorReport{message}) << '\n';
        // Asked of the arguments themselves, because it may be their parsing that failed.
        if (std::find(argv, argv + argc, std::string_view("--json")) != argv + argc) {
            std::cout << report_json(ErrorReport{message}) << '\n';
        }
        return status;
    };
    try {
        const Request request = parse_arguments(argc, argv);
        if (writes_file(request.command)) {
            platform::survive_closed_pipes();
        }
        const int status = run(request);
        if (!std::cout.flush() && !writes_file(request.command)) {
            fail("cannot write the report to standard output");
        }
        return status;
    } catch (const UsageError& error) {
        return complain(text(error.what(), " (see --help)"), wrong_usage);
    } catch (const std::bad_alloc&) {
        return complain("out of memory: the input or the output is too large", failure);
    } catch (const std::exception& error) {
        return complain(error.what(), failure);
    }
}

}  // namespace
}  // namespace clresample::cli

// NOLINTNEXTLINE(bugprone-exception-escape): a report that was just made is never valueless.
int main(int argc, char** argv) {
    clresample::platform::catch_stop_signals();
    return clresample::cli::run_reporting_errors(argc, argv);
}

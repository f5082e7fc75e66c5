// Declares every command and option. CLI11 is slow to compile, so only this file includes it.
#include "arguments/parse.hpp"

#include "arguments/conflicts.hpp"
#include "arguments/values.hpp"

#include <CLI/CLI.hpp>

namespace clresample::cli {
namespace {

template <class Target, class Parse>
CLI::Option* add(CLI::App& app, const std::string& name, const std::string& form, Target& target,
                 const Parse& parse, const std::string& help) {
    const CLI::callback_t store = [name, parser = parse, &target](const CLI::results_t& words) {
        try {
            target = parser(words.back());
        } catch (const UsageError& error) {
            fail_usage(name, " '", words.back(), "': ", error.what());
        }
        return true;
    };
    return app.add_option(name, store, help)->type_name(form);
}

template <class Target, class Value>
void add_choice(CLI::App& app, const std::string& name, Target& target,
                const Choices<Value>& choices, const std::string& help) {
    add(app, name, choices.listing(), target, choices, help);
}

void add_file(CLI::App& app, const std::string& name, std::string& path, const std::string& help) {
    add(app, name, "", path, parse_text, help)->required();
}

CLI::App& add_command(CLI::App& parent, Request& request, Command command, const std::string& name,
                      const std::string& help) {
    CLI::App& app = *parent.add_subcommand(name, help);
    app.callback([&request, command] { request.command = command; });
    return app;
}

void add_global_options(CLI::App& app, GlobalOptions& options) {
    add(app, "--device", "DEVICE", options.device, parse_text,
        "gpu, cpu, an index from `devices`, or part of a name");
    add_choice(app, "--storage", options.storage, storages(), "Where tensors lie on the device");
    add_choice(app, "--tier", options.programs.tier, tiers(), "Force a tier of kernels");
    add_choice(app, "--compile", options.programs.compile, compile_limits(),
               "Compile nothing, or only plain programs; else exit 1 saying \"not ready\"");
    add(app, "--cache-dir", "DIR", options.cache_dir, parse_text,
        "The kernel cache; else CLRESAMPLE_CACHE_DIR, else the user's cache folder");
    app.add_flag("--no-cache", options.no_cache, "Neither read nor write the cache folder");
    app.add_flag("--json", options.json, "Print one JSON object");
}

void add_input(CLI::App& app, FileOptions& files) {
    add_file(app, "IN", files.input, "An .npy, PNG or JPEG file, or a raw frame");
    FrameOptions& frame = files.frame;
    add_choice(app, "--pixel-format", frame.format, pixel_formats(), "IN is a frame of bare bytes");
    add(app, "--frame-size", "WxH", frame.size, parse_size, "Of that frame");
    add(app, "--row-stride", "BYTES", frame.row_stride, parse_length, "Of its first plane");
    add_choice(app, "--matrix", frame.matrix, yuv_matrices(), "Of its YUV; default bt601");
    add_choice(app, "--range", frame.full_range, yuv_ranges(), "Of its YUV; default limited");
    add_choice(app, "--yuv-like", frame.arithmetic, yuv_arithmetics(),
               "Whose conversion to match; default opencv under --like opencv, else exact");
}

void add_output(CLI::App& app, FileOptions& files) {
    add_file(app, "OUT", files.output, "An .npy, .png or .jpg file");
    add_choice(app, "--layout", files.layout, layouts(), "The axes of .npy files; default nchw");
    add_choice(app, "--out-layout", files.out_layout, layouts(),
               "The axes of an .npy output, where they differ");
    add_choice(app, "--dtype", files.dtype, types(), "The output's type; default the input's");
    add(app, "--quality", "1..100", files.quality, parse_quality, "Of a JPEG output; default 95");
}

void add_filter(CLI::App& app, FilterOptions& filter, const Choices<clrs_mode>& modes) {
    add_choice(app, "--mode", filter.mode, modes, "Default linear");
    add_choice(app, "--like", filter.like, frameworks(), "Whose results to match; default exact");
    app.add_flag("--align-corners", filter.align_corners, "Line up the corner pixels' centres");
    add(app, "--cubic-coefficient", "A", filter.cubic_coefficient, parse_finite_number,
        "In place of the framework's own");
}

void add_lengths(CLI::App& app, OutputLengths& lengths) {
    add(app, "--size", "WxH", lengths.size, parse_size, "The output's size, width first");
    add(app, "--shape", "[D,]H,W", lengths.shape, list_of(parse_length),
        "The output's lengths, in array order");
}

void add_geometry(CLI::App& app, ResizeOptions& options) {
    add_lengths(app, options.lengths);
    add(app, "--scale", "S[,S...]", options.scales, list_of(parse_positive_number),
        "One factor for all spatial axes, or one for each in array order");
    add(app, "--axes", "A[,A...]", options.axes, list_of(parse_integer),
        "The axes of the array to resize; default the spatial ones");
    add(app, "--crop", "Y0:Y1,X0:X1", options.crop, list_of(parse_range),
        "Resize only this part of the input");
    add(app, "--box", "X0,Y0,X1,Y1", options.box, list_of(parse_finite_number),
        "Pillow's: resize this region, in pixels and their fractions; taps reach outside it");
    add_choice(app, "--fit", options.fit, fits(), "How to keep the aspect ratio; default stretch");
    add(app, "--fill", "V[,V...]", options.fill, list_of(parse_number),
        "For a letterbox's bars and outside a roi; default 0");
}

void add_model_geometry(CLI::App& app, GeometryOptions& options) {
    add_choice(app, "--geometry", options.rules, geometries(),
               "Whose rules round the lengths and place a crop or letterbox");
    add(app, "--shortest-edge", "N", options.shortest_edge, parse_length,
        "The shorter side's new length; alone, or before --size with --fit crop");
    add(app, "--longest-edge", "M", options.longest_edge, parse_length,
        "Shrink further if the longer side would pass this");
    add(app, "--multiple", "N", options.multiple, parse_length,
        "Make the output's lengths multiples of this");
    add(app, "--min-pixels", "N", options.min_pixels, parse_length, "Enlarge a smaller picture");
    add(app, "--max-pixels", "N", options.max_pixels, parse_length, "Shrink a larger picture");
}

void add_conventions(CLI::App& app, ResizeOptions& options) {
    app.add_flag("--antialias", options.antialias, "Widen the filter where an axis shrinks");
    add_choice(app, "--coords", options.coords, coordinate_maps(),
               "How an output index maps to the input");
    add(app, "--pixel-offset", "F", options.pixel_offset, parse_finite_number,
        "Map index i to (i + F) / scale - F");
    add(app, "--roi", "START...,END...", options.roi, list_of(parse_finite_number),
        "ONNX's region of interest, from 0 to 1");
    add_choice(app, "--round", options.rounding, roundings(), "How nearest picks a pixel");
    add(app, "--lobes", "N", options.lobes, parse_count, "Of lanczos");
    app.add_flag("--exclude-outside", options.exclude_outside,
                 "Drop taps outside the input and renormalise");
}

void add_channels(CLI::App& app, ChannelOptions& options) {
    add(app, "--channel-order", "bgr|rgb|C[,C...]", options.channel_order, parse_channel_order,
        "The input channel that each output channel takes");
    add(app, "--mean", "A[,B,C]", options.mean, list_of(parse_finite_number),
        "Subtracted from each channel, in the input's units");
    add(app, "--std", "A[,B,C]", options.deviation, list_of(parse_positive_number),
        "Then divides each channel, in the input's units");
}

void add_resize(CLI::App& parent, Request& request) {
    CLI::App& app =
        add_command(parent, request, Command::resize, "resize", "Resize a picture or a tensor");
    ResizeOptions& options = request.resize;
    add_input(app, options.files);
    add_choice(app, "--rotate", options.rotation, rotations(), "Turn the input clockwise first");
    app.add_flag("--mirror", options.mirror, "Then mirror it left to right");
    app.add_flag("--argmax", options.argmax, "Write the index of the largest channel; default i32");
    add_geometry(app, options);
    add_model_geometry(app, options.geometry);
    add_filter(app, options.filter, resize_modes());
    add_conventions(app, options);
    add_channels(app, options);
    add_output(app, options.files);
}

void add_sampling(CLI::App& app, SampleOptions& options) {
    add_filter(app, options.filter, sample_modes());
    add_choice(app, "--padding", options.padding, paddings(), "Outside the input; default zeros");
    add(app, "--fill", "V[,V...]", options.fill, list_of(parse_number),
        "What --padding zeros finds; default 0");
    add_channels(app, options);
    add_output(app, options.files);
}

void add_grid_sample(CLI::App& parent, Request& request) {
    CLI::App& app = add_command(parent, request, Command::sample, "grid-sample",
                                "Sample at the places that a grid gives");
    add_input(app, request.sample.files);
    add_file(app, "GRID", request.sample.grid_file,
             "An .npy of N,[D,]H,W,2|3 with x first; -1 to 1 spans the input");
    add_sampling(app, request.sample);
}

void add_warp(CLI::App& parent, Request& request) {
    CLI::App& app =
        add_command(parent, request, Command::sample, "warp", "Warp by matrices or a flow field");
    SampleOptions& options = request.sample;
    add_input(app, options.files);
    add(app, "--affine", "M,M...|FILE", options.affine, parse_affine,
        "6 or 12 numbers for each matrix, row by row, or an .npy; from output to input");
    add(app, "--perspective", "M,M...|FILE", options.perspective, parse_perspective,
        "9 numbers for each matrix, or an .npy; in pixels, from output to input");
    add(app, "--flow", "FILE", options.flow_file, parse_text,
        "An .npy of N,[D,]H,W,2|3: pixels to add to each output position, x first");
    app.add_flag("--pixels", options.pixels,
                 "The matrix is in pixels as OpenCV's, not in -1..1 as affine_grid's");
    app.add_flag("--forward", options.forward, "The matrix leads from input to output");
    app.add_flag("--antialias", options.antialias,
                 "Average several samples where a matrix shrinks");
    add_lengths(app, options.lengths);
    add_sampling(app, options);
}

void add_roi_align(CLI::App& parent, Request& request) {
    CLI::App& app = add_command(parent, request, Command::sample, "roi-align",
                                "Pool each of a list of boxes to one size");
    SampleOptions& options = request.sample;
    add_input(app, options.files);
    add_file(app, "BOXES", options.boxes_file, "An .npy of K,5: batch index, x1, y1, x2, y2");
    add_lengths(app, options.lengths);
    add(app, "--spatial-scale", "S", options.spatial_scale, parse_positive_number,
        "Multiplies the boxes' coordinates; default 1");
    add(app, "--sampling-ratio", "N", options.sampling_ratio, parse_sampling_ratio,
        "Samples along each side of a bin; by default, or with 0, its length rounded up");
    app.add_flag("--aligned", options.aligned, "Pixel i spans i to i + 1, as in ONNX's half_pixel");
    add_choice(app, "--pool", options.pool, pools(), "Default average");
    add_choice(app, "--like", options.filter.like, box_frameworks(),
               "Whose max: the largest sample (default), or the largest weighted tap");
    add(app, "--fill", "V[,V...]", options.fill, list_of(parse_number),
        "Outside the input; default 0");
    add_channels(app, options);
    add_output(app, options.files);
}

void add_row_names(CLI::App& app, bench::Selection& selection) {
    app.add_option("--rows", selection.rows, "Only these rows; * stands for any text")
        ->type_name("NAME[,NAME...]")
        ->delimiter(',')
        ->allow_extra_args(false);
}

void add_rows(CLI::App& app, bench::Selection& selection) {
    add(app, "TABLE", "", selection.table, parse_text, "Workloads; default the built-in table");
    app.add_flag("--cliffs", selection.cliffs, "The built-in sweep of awkward shapes")
        ->excludes("TABLE");
    add_row_names(app, selection);
    add(app, "--batch-multiple", "N", selection.batch_multiple, parse_count, "Multiply each batch");
}

void add_selection(CLI::App& app, bench::Selection& selection) {
    add_rows(app, selection);
    app.add_flag("--table-batch", selection.table_batch, "On a GPU too, use the input's batch");
}

void add_tune(CLI::App& parent, Request& request) {
    CLI::App& app = add_command(parent, request, Command::tune, "tune",
                                "Find faster launch shapes for this device, and keep them");
    add_rows(app, request.bench.selection);
    app.add_flag("--gpu-batch", request.bench.gpu_batch, "On a GPU, use the table's gpu_batch");
    add(app, "--seconds", "S", request.bench.seconds, parse_positive_number, "In all; default 60");
}

void add_bench(CLI::App& parent, Request& request) {
    CLI::App& app = add_command(parent, request, Command::bench, "bench",
                                "Time workloads against the speed of memory");
    add_selection(app, request.bench.selection);
    add(app, "--seconds", "S", request.bench.seconds, parse_positive_number, "For each row");
    app.add_flag("--overheads", request.bench.overheads, "Time start-up, planning and enqueueing")
        ->excludes("TABLE", "--cliffs", "--rows", "--table-batch", "--batch-multiple", "--seconds");
}

void add_cache(CLI::App& parent, Request& request) {
    CLI::App& app = *parent.add_subcommand("cache", "Look after the cache of compiled kernels");
    app.require_subcommand(1);
    add_command(app, request, Command::cache_info, "info", "Show the folder and its size");
    add_command(app, request, Command::cache_clear, "clear", "Remove the cache's own files");
    add_selection(
        add_command(app, request, Command::cache_warm, "warm",
                    "Compile what a table of workloads needs, at its sizes and any others"),
        request.bench.selection);
    add_file(add_command(app, request, Command::cache_export, "export", "Write a bundle"), "FILE",
             request.file, "The bundle to write");
    add_file(add_command(app, request, Command::cache_import, "import", "Add a trusted bundle"),
             "FILE", request.file, "The bundle to read");
}

void declare(CLI::App& app, Request& request) {
    // Commands inherit both, so the global options work after a command's name too.
    app.fallthrough();
    app.footer(
        "Every command takes --device, --storage, --tier, --compile, --cache-dir, --no-cache and "
        "--json.");
    app.require_subcommand(0, 1);
    app.add_flag_callback(
        "--version", [&request] { request.command = Command::version; }, "Print the version");
    add_global_options(app, request.global);
    add_resize(app, request);
    add_grid_sample(app, request);
    add_warp(app, request);
    add_roi_align(app, request);
    add_command(app, request, Command::devices, "devices", "List the OpenCL devices");
    add_cache(app, request);
    add_bench(app, request);
    add_tune(app, request);
    add_row_names(add_command(app, request, Command::selftest, "selftest",
                              "Check and time every kernel family on this device"),
                  request.bench.selection);
    add_file(add_command(app, request, Command::chart, "chart", "Draw a test chart"), "OUT",
             request.file, "A .png or .jpg file");
}

std::string joined(const std::vector<std::string>& words) {
    std::string line;
    for (const std::string& word : words) {
        line += " " + word;
    }
    return line;
}

}  // namespace

Request parse_arguments(int argc, const char* const* argv) {
    Request request;
    CLI::App app("Resize and sample pictures and tensors with OpenCL.", "clresample");
    declare(app, request);
    try {
        app.parse(argc, argv);
    } catch (const CLI::CallForHelp&) {
        request.command = Command::help;
        request.help = app.help();
        return request;
    } catch (const CLI::ExtrasError&) {
        fail_usage("unexpected arguments:", joined(app.remaining(true)));
    } catch (const CLI::ParseError& error) {
        fail_usage(error.what());
    }
    if (request.command == Command::help) {
        fail_usage("give a command, such as resize");
    }
    check_conflicts(request);
    return request;
}

}  // namespace clresample::cli

#include "commands/job.hpp"

#include "data/pixels.hpp"
#include "files/disk.hpp"
#include "files/frame.hpp"
#include "messages.hpp"

#include <algorithm>
#include <utility>

namespace clresample::cli {
namespace {

bool looks_channels_last(const Shape& shape) {
    constexpr std::int64_t least_side = 32;
    const std::size_t rank = shape.size();
    return rank >= 3 && (shape[rank - 1] == 3 || shape[rank - 1] == 4) &&
           std::min(shape[rank - 2], shape[rank - 3]) >= least_side;
}

Layout array_layout(const FileOptions& files, const Shape& shape) {
    if (files.layout) {
        return *files.layout;
    }
    if (looks_channels_last(shape)) {
        notice(files.input, " is ", shape_text(shape), " and is read with its channels first; ",
               "if they are last, give --layout ", shape.size() == 3 ? "hwc" : "nhwc");
    } else if (shape.size() == 3) {
        notice(files.input, " is ", shape_text(shape), " and is read as N,C,W; for a picture or a ",
               "volume, give --layout chw, hwc or hw");
    }
    return shape.size() < 3 ? hw : nchw;
}

HostTensor source_tensor(const FileOptions& files, Array array, bool picture) {
    const Layout layout = picture ? hwc : array_layout(files, array.shape);
    try {
        return {std::move(array), layout};
    } catch (const std::runtime_error& error) {
        fail(files.input, ": ", error.what());
    }
}

Tensor frame_description(const FrameOptions& options, const FilterOptions& filter) {
    Tensor frame = Tensor::frame(options.format.value_or(CLRS_PIXELS_NONE), options.size.at(1),
                                 options.size.at(0), options.row_stride);
    frame.yuv_matrix = options.matrix.value_or(CLRS_YUV_BT601);
    frame.yuv_full_range = options.full_range.value_or(false) ? 1 : 0;
    frame.yuv_arithmetic =
        options.arithmetic.value_or(filter.like_opencv() ? CLRS_YUV_OPENCV : CLRS_YUV_EXACT);
    return frame;
}

Layout output_layout(const FileOptions& files, Format format, const HostTensor& source,
                     bool picture) {
    if (format != Format::npy) {
        return hwc;
    }
    return files.out_layout.value_or(picture ? files.layout.value_or(nchw) : source.layout());
}

clrs_type default_type(clrs_type source, bool normalises) {
    return source == CLRS_F64 || (normalises && is_integer(source)) ? CLRS_F32 : source;
}

void choose_types(Job& job, bool normalises) {
    const clrs_type source = job.source.array.type;
    job.saved_type = job.files.dtype.value_or(default_type(source, normalises));
    job.computed_type = job.saved_type;
    if (job.picture && job.format != Format::npy && !normalises) {
        job.computed_type = source;
        if (job.format == Format::jpeg && !job.files.dtype) {
            job.saved_type = CLRS_U8;
        }
    }
}

// The library only copies some types. They become f32 where the output's type allows it.
void make_computable(Job& job, bool blends) {
    Array& array = job.source.array;
    if (!about(array.type).blendable && array.type != job.computed_type) {
        array = converted_to_f32(array, job.files.input);
    }
    const bool stays_boolean = array.boolean && !job.files.dtype && job.saved_type == CLRS_U8;
    if (blends && (stays_boolean || !about(array.type).blendable)) {
        fail(job.files.input, " holds ", array.boolean ? "bool" : about(array.type).numpy_name,
             ", which can only be copied: give --mode nearest, or --dtype f32 to blend the values");
    }
    array.boolean = stays_boolean;
}

bool is_grey(const HostTensor& picture) {
    return picture.shape()[channel_axis] < 3;
}

}  // namespace

bool Job::picture_with_alpha() const {
    return picture && has_alpha(source.array);
}

Target Job::target(const Shape& shape) const {
    check_format_holds(format, saved_type, array_shape(shape, layout));
    return {computed_type, shape, layout};
}

std::string Job::source_text() const {
    return text(files.input, " is ", source.axes_text());
}

Job load_job(const FileOptions& files, const FilterOptions& filter, bool blends, bool normalises) {
    Contents input = files.frame.format ? Contents() : read_contents(files.input);
    const bool picture = files.frame.format || input.format != Format::npy;
    HostTensor source = files.frame.format
                            ? read_frame(files.input, frame_description(files.frame, filter))
                            : source_tensor(files, std::move(input.array), picture);
    check_output_path(files.output);
    const Format format = output_format(files.output);
    const Layout layout = output_layout(files, format, source, picture);

    Job job{files, std::move(source), picture, std::move(input.colour_profile), format, layout};
    choose_types(job, normalises);
    make_computable(job, blends);
    return job;
}

FileReport save_result(const Job& job, HostTensor result) {
    const bool profile_fits = is_grey(result) == is_grey(job.source);
    Contents contents{job.format, std::move(result.array),
                      profile_fits ? job.colour_profile : Bytes()};
    Array& array = contents.array;
    if (array.type != job.saved_type) {
        array = with_depth(array, job.saved_type);
    }
    array.boolean = job.source.array.boolean;
    if (array.boolean) {
        // A fill value may be neither false nor true.
        const auto beyond_true = [](unsigned char value) { return value > 1; };
        std::replace_if(array.bytes.begin(), array.bytes.end(), beyond_true, 1);
    }
    return save(job.files.output, std::move(contents),
                job.files.quality.value_or(default_jpeg_quality));
}

FileReport save(const std::string& path, Contents contents, int quality) {
    const Array& array = contents.array;
    FileReport report{path, array.shape, array.boolean ? "bool" : about(array.type).name,
                      contents.format != Format::npy};
    write_contents(path, std::move(contents), quality);
    return report;
}

Array converted_to_f32(const Array& array, const std::string& path) {
    if (about(array.type).size > 2) {
        notice(path, ": ", about(array.type).numpy_name, " is converted to float32");
    }
    return to_f32(array);
}

}  // namespace clresample::cli

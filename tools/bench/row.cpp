#include "bench/row.hpp"

#include "bench/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <sstream>
#include <stdexcept>
#include <utility>
#include <vector>

namespace clresample::bench {
namespace {

template <class Value>
using Names = std::vector<std::pair<std::string, Value>>;

const Names<Operation> operations{
    {"resize", Operation::resize},           {"grid", Operation::grid},
    {"affine", Operation::affine},           {"flow", Operation::flow},
    {"perspective", Operation::perspective}, {"crops", Operation::crops},
    {"roi-align", Operation::roi_align}};
const Names<clrs_type> types{{"f32", CLRS_F32}, {"f16", CLRS_F16}, {"bf16", CLRS_BF16},
                             {"u8", CLRS_U8},   {"i8", CLRS_I8},   {"u16", CLRS_U16},
                             {"i16", CLRS_I16}};
const Names<clrs_layout> layouts{{"nchw", CLRS_LAYOUT_NCHW},
                                 {"nhwc", CLRS_LAYOUT_NHWC},
                                 {"nc4hw4", CLRS_LAYOUT_NC4HW4},
                                 {"ncnn-pack4", CLRS_LAYOUT_NCNN_PACK4},
                                 {"mnn-buffer", CLRS_LAYOUT_MNN_BUFFER},
                                 {"litert-buffer", CLRS_LAYOUT_LITERT_BUFFER},
                                 {"image2d", CLRS_LAYOUT_MNN_IMAGE},
                                 {"mnn-image", CLRS_LAYOUT_MNN_IMAGE},
                                 {"tnn-image", CLRS_LAYOUT_TNN_IMAGE},
                                 {"litert-texture", CLRS_LAYOUT_LITERT_TEXTURE},
                                 {"tvm-texture", CLRS_LAYOUT_TVM_TEXTURE}};
const Names<clrs_framework> frameworks{
    {"exact", CLRS_LIKE_EXACT},     {"onnxruntime", CLRS_LIKE_ONNXRUNTIME},
    {"torch", CLRS_LIKE_TORCH},     {"tflite", CLRS_LIKE_TFLITE},
    {"ggml", CLRS_LIKE_GGML},       {"mnn", CLRS_LIKE_MNN},
    {"opencv", CLRS_LIKE_OPENCV},   {"pillow", CLRS_LIKE_PILLOW},
    {"opencv5", CLRS_LIKE_OPENCV5}, {"pillow13", CLRS_LIKE_PILLOW13}};
const Names<clrs_mode> modes{
    {"nearest", CLRS_MODE_NEAREST},   {"nearest-exact", CLRS_MODE_NEAREST_EXACT},
    {"linear", CLRS_MODE_LINEAR},     {"bilinear", CLRS_MODE_LINEAR},
    {"cubic", CLRS_MODE_CUBIC},       {"bicubic", CLRS_MODE_CUBIC},
    {"lanczos", CLRS_MODE_LANCZOS},   {"box", CLRS_MODE_BOX},
    {"area", CLRS_MODE_AREA},         {"hamming", CLRS_MODE_HAMMING},
    {"mitchell", CLRS_MODE_MITCHELL}, {"linear-exact", CLRS_MODE_LINEAR_EXACT}};
const Names<clrs_pixel_format> pixel_formats{{"nv12", CLRS_PIXELS_NV12}, {"nv21", CLRS_PIXELS_NV21},
                                             {"i420", CLRS_PIXELS_I420}, {"yv12", CLRS_PIXELS_YV12},
                                             {"yuyv", CLRS_PIXELS_YUYV}, {"uyvy", CLRS_PIXELS_UYVY},
                                             {"p010", CLRS_PIXELS_P010}};
const Names<std::int32_t> rotations{{"90", 90}, {"180", 180}, {"270", 270}};
const Names<bool> bounds{{"memory", true}, {"compute", false}, {"gather", false}};
const Names<std::uint32_t> flags{{"corners", CLRS_ALIGN_CORNERS}, {"antialias", CLRS_ANTIALIAS}};
const Names<clrs_padding> paddings{{"zeros", CLRS_PADDING_ZEROS},
                                   {"border", CLRS_PADDING_BORDER},
                                   {"reflection", CLRS_PADDING_REFLECTION},
                                   {"wrap", CLRS_PADDING_WRAP}};
const Names<std::int32_t> ratios{{"adaptive", 0}, {"ratio-1", 1}, {"ratio-2", 2}, {"ratio-4", 4}};
const Names<Pattern> pattern_names{
    {"smooth", Pattern::smooth}, {"window", Pattern::window}, {"random", Pattern::random}};

[[noreturn]] void refuse(const std::string& column, const std::string& value,
                         const std::string& cause) {
    throw std::runtime_error(column + " '" + value + "' " + cause);
}

template <class Value>
std::string listed(const Names<Value>& names) {
    std::string list;
    for (const auto& entry : names) {
        list += (list.empty() ? "" : ", ") + entry.first;
    }
    return list;
}

template <class Value>
Value choose(const Cells& cells, const std::string& column, const Names<Value>& names) {
    const std::string word = lower_case(cells.at(column));
    for (const auto& [name, value] : names) {
        if (name == word) {
            return value;
        }
    }
    refuse(column, cells.at(column), "is not one of " + listed(names));
}

// 0 unless `text` is a whole number. A column with gaps may be saved as 4.0, but 4.000 may mean
// thousands.
std::int32_t plain_number(const std::string& text) {
    const char* end = text.data() + text.size();
    std::int32_t number = 0;
    const std::string rest(std::from_chars(text.data(), end, number).ptr, end);
    return rest.empty() || rest == ".0" ? number : 0;
}

// The same for a number such as 6.4E+01.
std::int32_t scientific_number(const std::string& text) {
    std::istringstream stream(text);
    double number = 0;
    const bool whole = stream >> number && stream.eof() && number == std::trunc(number);
    return whole && std::abs(number) <= INT32_MAX ? static_cast<std::int32_t>(number) : 0;
}

Shape lengths(const Cells& cells, const std::string& column) {
    const std::vector<std::string> parts = split(lower_case(cells.at(column)), ',');
    // Not in a list, for 6,4E+01 is one number with a decimal comma.
    const bool scientific = parts.size() == 1 && parts[0].find('e') != std::string::npos;
    Shape shape;
    for (const std::string& part : parts) {
        shape.push_back(scientific ? scientific_number(part) : plain_number(trim(part)));
        if (shape.back() < 1) {
            refuse(column, cells.at(column), "must hold whole numbers from 1 to 2147483647");
        }
    }
    return shape;
}

std::string optional_cell(const Cells& cells, const std::string& column) {
    const auto cell = cells.find(column);
    return cell == cells.end() || cell->second == "-" ? "" : cell->second;
}

// The words of an `options` cell. Each is taken by the setting that knows it.
class Options {
public:
    explicit Options(const std::string& cell) {
        for (const std::string& word : split(lower_case(cell), ',')) {
            if (!trim(word).empty()) {
                words_.push_back(trim(word));
            }
        }
    }

    bool take(const std::string& word) {
        known_ += (known_.empty() ? "" : ", ") + word;
        const std::size_t count = words_.size();
        words_.erase(std::remove(words_.begin(), words_.end(), word), words_.end());
        return words_.size() != count;
    }

    template <class Value>
    void take_one(const Names<Value>& names, Value& setting, const std::string& prefix = "") {
        std::string taken;
        for (const auto& [name, value] : names) {
            if (take(prefix + name)) {
                if (!taken.empty()) {
                    refuse("option", prefix + name, "contradicts " + taken);
                }
                taken = prefix + name;
                setting = value;
            }
        }
    }

    [[nodiscard]] bool all_taken() const { return words_.empty(); }

    void refuse_the_rest() const {
        if (!words_.empty()) {
            refuse("option", words_.front(), "is not one that this op takes: " + known_);
        }
    }

private:
    std::vector<std::string> words_;
    std::string known_;
};

Options take_options(const std::string& cell, Workload& workload) {
    Options options(cell);
    for (const auto& [name, flag] : flags) {
        workload.flags |= options.take(name) ? flag : 0;
    }
    workload.normalize = options.take("normalize");
    options.take_one(pixel_formats, workload.pixel_format);
    if (workload.operation == Operation::resize) {
        options.take_one(rotations, workload.rotation, "rotate-");
        workload.argmax = options.take("argmax");
        workload.destination_type = workload.argmax ? CLRS_I32 : workload.destination_type;
    } else if (workload.operation == Operation::roi_align) {
        options.take_one(ratios, workload.sampling_ratio);
    } else {
        options.take_one(paddings, workload.padding);
    }
    if (workload.operation == Operation::grid || workload.operation == Operation::flow) {
        options.take_one(pattern_names, workload.pattern);
    }
    workload.unaligned = options.take("unaligned");
    workload.padded = options.take("padded");
    options.take_one(types, workload.destination_type, "to-");
    options.take_one(layouts, workload.destination_layout, "to-");
    return options;
}

// The column may be left out, so under a wrong heading its options would quietly be lost.
void refuse_stray_options(Workload workload) {
    for (const auto& [column, cell] : workload.cells) {
        const bool has_meaning =
            std::count(required_columns.begin(), required_columns.end(), column) != 0 ||
            std::count(optional_columns.begin(), optional_columns.end(), column) != 0;
        if (!has_meaning && !cell.empty() && take_options(cell, workload).all_taken()) {
            refuse(column, cell, "holds options, but the header lacks the column 'options'");
        }
    }
}

void read_shapes(Workload& workload) {
    const Cells& cells = workload.cells;
    workload.input = lengths(cells, "input");
    workload.output = lengths(cells, "output");
    if (workload.operation >= Operation::perspective && workload.input.size() != 4) {
        refuse("input", cells.at("input"), "must be N,C,H,W for this op");
    }
    if (workload.has_regions()) {
        if (workload.output.size() != 3) {
            refuse("output", cells.at("output"), "must be K,H,W for K regions");
        }
        workload.regions = workload.output.front();
        workload.output.erase(workload.output.begin());
    }
    const std::size_t least_rank = workload.operation == Operation::resize ? 3 : 4;
    if (workload.input.size() < least_rank || workload.input.size() > CLRS_MAX_RANK) {
        refuse("input", cells.at("input"), "must be N,C,[D,]H,W, or N,C,W for a resize");
    }
    if (workload.output.size() + 2 != workload.input.size()) {
        refuse("output", cells.at("output"),
               "must have one length for each spatial axis of input " + cells.at("input"));
    }
    const Shape batch = optional_cell(cells, "gpu_batch").empty() ? Shape{workload.input[0]}
                                                                  : lengths(cells, "gpu_batch");
    if (batch.size() != 1) {
        refuse("gpu_batch", cells.at("gpu_batch"), "must be one number");
    }
    workload.gpu_batch = batch.front();
}

// The presets and layouts refuse what they lack, so a bad row fails here and not in the run.
void require_describable(const Workload& workload) {
    if (workload.pixel_format != CLRS_PIXELS_NONE &&
        (workload.input.size() != 4 || workload.input[1] != 3 ||
         source_tensor(workload).type != workload.source_type)) {
        refuse("input", workload.cells.at("input"),
               "must be N,3,H,W of u8 for a frame, or of u16 for p010");
    }
    if (workload.rotation != 0 && workload.output.size() < 2) {
        refuse("input", workload.cells.at("input"), "needs two spatial axes to be turned");
    }
    for (const clrs_layout layout : {workload.source_layout, workload.destination_layout}) {
        const bool plain = layout == CLRS_LAYOUT_NCHW || layout == CLRS_LAYOUT_NHWC;
        if (workload.padded && (!plain || workload.output.size() < 2)) {
            refuse("option", "padded", "needs two or three spatial axes in nchw or nhwc");
        }
    }
    for (const Tensor& tensor : {source_tensor(workload), destination_tensor(workload)}) {
        if (workload.unaligned && tensor.storage != CLRS_BUFFER) {
            refuse("option", "unaligned", "needs buffers");
        }
    }
    if (workload.operation == Operation::resize) {
        describe_resize(workload);
    } else {
        describe_sample(workload);
    }
}

}  // namespace

Workload parse_row(const Cells& cells, std::size_t number) {
    Workload workload;
    workload.cells = cells;
    workload.name = workload.cells["name"];
    if (workload.name.empty()) {
        workload.name = "row-" + std::to_string(number);
    }
    workload.group = optional_cell(cells, "group");
    workload.base = optional_cell(cells, "base");
    workload.operation = choose(cells, "op", operations);
    workload.source_type = workload.destination_type = choose(cells, "dtype", types);
    workload.source_layout = workload.destination_layout = choose(cells, "layout", layouts);
    workload.like = choose(cells, "like", frameworks);
    workload.mode = choose(cells, "mode", modes);
    if (optional_cell(cells, "bound").empty()) {
        workload.cells["bound"] = "-";
    } else {
        workload.memory_bound = choose(cells, "bound", bounds);
    }
    read_shapes(workload);
    if (workload.cells.emplace("options", "-").second) {
        refuse_stray_options(workload);
    }
    take_options(optional_cell(cells, "options"), workload).refuse_the_rest();
    require_describable(workload);
    return workload;
}

std::string layout_name(clrs_layout layout) {
    const auto is_it = [&](const auto& entry) { return entry.second == layout; };
    return std::find_if(layouts.begin(), layouts.end(), is_it)->first;
}

}  // namespace clresample::bench

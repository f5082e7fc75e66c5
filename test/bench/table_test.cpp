#include "support/catch.hpp"
#include "tables.hpp"

#include <vector>

using namespace clresample::bench;
using clresample::Shape;

namespace {

const std::string clean_row = "up resize f16 nhwc 1,3,8,9 16,18 torch linear corners 4 memory";

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::vector<std::string> names_in(const Selection& selection) {
    std::vector<std::string> names;
    for (const Workload& workload : select_workloads(selection, false)) {
        names.push_back(workload.name);
    }
    return names;
}

}  // namespace

TEST_CASE("a table reads the same however it was saved") {
    const std::string clean = table_of(clean_row + "\n");
    const std::string commas = replaced(
        replaced(replaced(clean, "1,3,8,9", "\"1,3,8,9\""), "16,18", "\"16,18\""), "\t", ",");
    const std::string saved = GENERATE_REF(
        as<std::string>(), clean, commas, replaced(clean, "\t", ";"),
        replaced(commas, ",\"", ", \""),
        "\xEF\xBB\xBF\"Shapes, by name\",,\r\n,,\r\n" + replaced(commas, "\n", "\r\n"),
        "sep=;\nOur 7\" tablet; May\n" + replaced(clean, "\t", ";"),
        "# name, op\n" + commas + "# a,\"b",
        "\"" + replaced(replaced(clean, "\t", "\";\""), "\n", "\"\n\"") + "\"",
        replaced(replaced(commas, "bound", "bound,note"), "memory", "memory,\"a \"\"b\"\",\nc\""),
        replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"), "\xEF\xBB\xBF" + clean,
        "# mine\n\n" + clean + "\t\t\n  # end", replaced(clean, "\n", "\t\t\n"),
        replaced(clean, "\t", " \t "), replaced(clean, "1,3,8,9", "\"1, 3, 8, 9\""),
        replaced(clean, "f16", "F16"), replaced(clean, "gpu_batch", "GPU Batch"),
        replaced(clean, "\t4", "\t4.0"), replaced(clean, "\t4", "\t4.00E+00"),
        tabbed("Bound note gpu_batch options mode like output input layout dtype op name\n"
               "memory any 4 corners linear torch 16,18 1,3,8,9 nhwc f16 resize up"));
    INFO(saved);
    const std::vector<Workload> table = parse_table(saved, "table");
    REQUIRE(table.size() == 1);
    const Workload& row = table.front();
    CHECK(row.name == "up");
    CHECK(row.input == Shape{1, 3, 8, 9});
    CHECK(row.output == Shape{16, 18});
    CHECK(row.source_type == CLRS_F16);
    CHECK(row.destination_layout == CLRS_LAYOUT_NHWC);
    CHECK(row.flags == CLRS_ALIGN_CORNERS);
    CHECK(row.gpu_batch == 4);
    CHECK(row.memory_bound);
}

TEST_CASE("a table may leave out the columns that only the benchmark needs") {
    const std::string row = "up resize f16 nhwc 2,3,8,9 16,18 torch linear corners";
    const std::string text =
        GENERATE_REF(tabbed("name op dtype layout input output like mode options\n" + row),
                     table_of(row), table_of(row + " - -"));
    const Workload workload = parse_table(text, "table").at(0);
    CHECK(workload.flags == CLRS_ALIGN_CORNERS);
    CHECK(workload.gpu_batch == 2);
    CHECK(!workload.memory_bound);
    CHECK(workload.cells.at("bound") == "-");
}

TEST_CASE("a table needs neither names nor options") {
    const std::vector<Workload> table = parse_table(
        "Our shapes;;\nop;dtype;layout;input;output;like;mode;remarks\n"
        "resize;f32;nchw;1,3,8;1.6E+03;torch;linear;the "
        "neck\nresize;u8;nhwc;1,3,8,9;4,5;opencv;cubic;",
        "table");
    REQUIRE(table.size() == 2);
    CHECK(table[0].name == "row-1");
    CHECK(table[0].output == Shape{1600});
    CHECK(table[1].name == "row-2");
    CHECK(table[1].flags == 0);
    CHECK(table[1].cells.at("options") == "-");
}

TEST_CASE("a list without quotes is refused where it would spill into an empty cell") {
    CHECK_THROWS_WITH(parse_table("name,op,dtype,layout,input,output,like,mode,options,note\n"
                                  "up,resize,f32,nchw,\"1,3,8\",4,torch,linear,corners,antialias,",
                                  "table"),
                      Mentions("needs quotes"));
}

TEST_CASE("a bad table gets the line and the cause") {
    struct Damage {
        std::string from, to, message;
    };
    const std::vector<Damage> damages{
        {"\t", " ", "has no line that names the columns"},
        {"\t", ",",
         "line 3: expected 11 cells, separated as in the header, and found 15: a cell that holds "
         "commas needs quotes"},
        {"f16", "\"f16", "line 3: a cell opens a quote that is never closed"},
        {"memory", "\"\r\nmemory\"\r\nmore", "line 5: expected 11 cells"},
        {"bound", "bound\tbound", "line 2: the header repeats the column 'bound'"},
        {"\t4", "\t4.000", "line 3: gpu_batch '4.000' must hold whole numbers"},
        {"\t4", "\t4.25E+01", "line 3: gpu_batch '4.25E+01' must hold whole numbers"},
        {"\t4", "\t4E+12", "line 3: gpu_batch '4E+12' must hold whole numbers"},
        {"16,18", "1,6E+01", "line 3: output '1,6E+01' must hold whole numbers"},
        {"memory", "disk", "line 3: bound 'disk' is not one of"},
        {"options", "option", "line 3: option 'corners' holds options, but the header lacks"},
        {"like", "as", "line 2: the header lacks the column 'like'"},
        {"bound", "bound\tmode", "line 2: the header repeats the column 'mode'"},
        {"f16", "f17", "line 3: dtype 'f17' is not one of f32, f16"},
        {"1,3,8,9", "1,3,8.5,9", "line 3: input '1,3,8.5,9' must hold whole numbers"},
        {"1,3,8,9", "1,3,0,9", "line 3: input '1,3,0,9' must hold whole numbers"},
        {"1,3,8,9", "1,3,99999999999,9", "line 3: input '1,3,99999999999,9' must hold"},
        {"16,18", "16", "line 3: output '16' must have one length for each spatial axis"},
        {"corners", "border", "line 3: option 'border' is not one that this op takes"},
        {"corners", "to-u8,to-f32", "line 3: option 'to-u8' contradicts to-f32"},
        {"corners", "padded,to-image2d", "line 3: option 'padded' needs"},
        {"linear", "box", "line 3: torch has no mode box"},
        {"memory", "memory\tmore",
         "line 3: expected 11 cells, separated as in the header, and found 12"},
        {"memory", "memory\n" + tabbed(clean_row), "line 4: name 'up' is taken"},
        {"up", std::string("u\0p", 3), "is not UTF-8"},
        {"up", "#up", "holds no workloads"}};
    for (const auto& [from, to, message] : damages) {
        const std::string text = replaced("\n" + table_of(clean_row), from, to);
        CHECK_THROWS_WITH(parse_table(text, "my.tsv"), Mentions("my.tsv") && Mentions(message));
    }
}

TEST_CASE("a table that cannot be read is named") {
    Selection selection;
    selection.table = GENERATE("no-such-table.tsv", ".");
    CHECK_THROWS_WITH(names_in(selection), Mentions("cannot read the table " + selection.table));
}

TEST_CASE("the built-in table has 22 workloads, 18 of them memory-bound, beside its extras") {
    int rows = 0;
    int memory_bound = 0;
    for (const Workload& workload : select_workloads({}, false)) {
        rows += workload.group.empty() ? 1 : 0;
        memory_bound += workload.group.empty() && workload.memory_bound ? 1 : 0;
    }
    CHECK(rows == 22);
    CHECK(memory_bound == 18);
}

TEST_CASE("rows are selected by name") {
    Selection selection;
    selection.rows = {"camera", "sd-*"};
    CHECK(names_in(selection) == std::vector<std::string>{"sd-vae", "sd-vae-nhwc", "camera"});
    selection.rows = {"camera", "camera2"};
    CHECK_THROWS_WITH(names_in(selection), Mentions("named 'camera2'"));
}

TEST_CASE("the batch follows the device and the selection") {
    Selection selection;
    selection.rows = {"sd-vae"};
    const auto batch = [&](bool gpu) { return select_workloads(selection, gpu).front().input[0]; };
    CHECK(batch(false) == 1);
    CHECK(batch(true) == 4);
    selection.batch_multiple = 10;
    CHECK(batch(true) == 40);
    selection.table_batch = true;
    CHECK(batch(true) == 10);
}

TEST_CASE("padding lengthens rows") {
    const auto strides = [](const std::string& layout) {
        const Workload row =
            workload_of("resize f32 " + layout + " 2,3,4,5 8,10 torch linear padded");
        const clresample::Tensor source = source_tensor(row);
        return Shape(source.strides, source.strides + 4);
    };
    CHECK(strides("nchw") == Shape{288, 96, 24, 4});
    CHECK(strides("nhwc") == Shape{256, 4, 64, 12});
}

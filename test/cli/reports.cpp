#include "files/disk.hpp"
#include "workspace.hpp"

#include <nlohmann/json.hpp>

namespace clresample::cli::test {
namespace {

nlohmann::json json_of(const std::string& arguments, int status = 0) {
    const Outcome outcome = run(arguments);
    INFO(arguments << "\n" << outcome.err);
    REQUIRE(outcome.status == status);
    return nlohmann::json::parse(outcome.out);
}

int number(const nlohmann::json& object, const char* key) {
    return object.at(key).get<int>();
}

}  // namespace

TEST_CASE_METHOD(Workspace, "the cache is filled, exported, cleared and imported") {
    save_npy("in.npy", ramp({1, 1, 2, 2}));
    const std::string here = "--json --cache-dir kernels ";
    const std::string resize = "resize in.npy out.npy --scale 2 --mode nearest ";

    const nlohmann::json cold = json_of(here + resize);
    const int programs = number(cold, "programs_compiled");
    CHECK(programs > 0);
    CHECK(number(cold, "programs_loaded") == 0);
    CHECK(cold.at("kernels").at(0).at("options").is_string());
    CHECK(cold.at("shape").get<Shape>() == Shape{1, 1, 4, 4});
    CHECK(number(json_of(here + "cache export bundle"), "entries") == programs);

    CHECK(number(json_of("cache clear " + here), "entries") == 0);
    CHECK(number(json_of(here + resize + "--no-cache"), "programs_compiled") == programs);
    CHECK(number(json_of("cache " + here + "info"), "entries") == 0);

    CHECK(number(json_of(here + "cache import bundle"), "entries") == programs);
    const nlohmann::json warm = json_of(resize + here);
    CHECK(number(warm, "programs_compiled") == 0);
    CHECK(number(warm, "programs_loaded") == programs);
    check_refused("cache import in.npy", 1, "in.npy: ");
}

TEST_CASE_METHOD(Workspace, "after a warm-up, other shapes compile nothing") {
    const std::string table =
        "op,dtype,layout,input,output,like,mode\n"
        "resize,f32,nchw,\"1,3,8,8\",\"16,16\",torch,nearest\n";
    write_file("table.csv", {table.begin(), table.end()});
    save_npy("in.npy", ramp({2, 1, 3, 5}));
    const std::string resize =
        "resize in.npy out.npy --shape 1,7 --mode nearest --cache-dir kernels --compile never";
    check_refused(resize + " --no-cache", 1, "not ready");
    REQUIRE(run("cache warm table.csv --cache-dir kernels --tier plain").status == 0);
    const nlohmann::json report = json_of(resize + " --json");
    CHECK(number(report, "programs_compiled") == 0);
    CHECK(report.at("kernels").at(0).at("tier").get<std::string>() == "plain");
    check_refused(resize + " --tier tuned", 1, "not ready");
}

TEST_CASE_METHOD(Workspace, "the self-test checks and times both tiers") {
    const nlohmann::json report = json_of("selftest --rows linear --json");
    CHECK(report.at("passed").get<bool>());
    for (const int i : {0, 1}) {
        const nlohmann::json& check = report.at("checks").at(i);
        CHECK(check.at("kernels").at(0).at("tier").get<std::string>() ==
              (i == 0 ? "plain" : "tuned"));
        CHECK(check.at("ms").get<double>() > 0);
    }
    CHECK_FALSE(json_of("selftest --no-cache --compile never --json", 1).at("passed").get<bool>());
}

TEST_CASE_METHOD(Workspace, "a table is warmed, timed and tuned") {
    const std::string table =
        "name\top\tdtype\tlayout\tinput\toutput\tlike\tmode\toptions\tgpu_batch\tbound\n"
        "small\tresize\tf32\tnchw\t1,1,8,8\t16,16\texact\tnearest\t-\t1\tmemory\n";
    write_file("table.tsv", {table.begin(), table.end()});
    CHECK(run("cache warm table.tsv").status == 0);
    const nlohmann::json row =
        json_of("bench --rows 'sm*' table.tsv --seconds 0.01 --json").at("workloads").at(0);
    CHECK(row.at("name").get<std::string>() == "small");
    CHECK(row.at("ms").get<double>() > 0);

    const nlohmann::json tuned =
        json_of("tune table.tsv --seconds 0.5 --cache-dir tuned --json").at("workloads").at(0);
    CHECK(tuned.at("after_ms").get<double>() > 0);
    CHECK(tuned.at("after_ms").get<double>() <= tuned.at("before_ms").get<double>());
    check_refused("tune table.tsv --no-cache", 2, "--no-cache");
}

TEST_CASE_METHOD(Workspace, "devices are listed with the index that selects them") {
    const nlohmann::json devices = json_of("devices --json").at("devices");
    REQUIRE(!devices.empty());
    for (const nlohmann::json& device : devices) {
        const nlohmann::json info = json_of("cache info --json --device " + device["index"].dump());
        CHECK(info.at("device").get<std::string>() == device.at("name").get<std::string>());
    }
    check_refused("devices", 1, "platform", "OCL_ICD_VENDORS=. OCL_ICD_FILENAMES=");
}

TEST_CASE_METHOD(Workspace, "a failure is JSON too, whatever bytes a file's name has") {
    const nlohmann::json failure = json_of("resize '\"\xff.npy' out.npy --scale 2 --json", 1);
    CHECK_THAT(failure.at("error").get<std::string>(), Mentions("\"\xef\xbf\xbd.npy"));
    CHECK(json_of("resize --json", 2).contains("error"));
}

}  // namespace clresample::cli::test

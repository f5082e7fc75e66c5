// What release 0.1.0 stored opens whole and takes effect.
//
// That release's own cache code wrote 0.1.0/cache and its bundle for the imagined device, with
// driver version 1. They hold the records of records.hpp, and placeholder binaries for the first
// two of them. Their source had a comment added, so that they are of a changed kernel in every
// release. Never change these files.
#include "platform/temporary_folder.hpp"
#include "releases/imagined_device.hpp"
#include "releases/records.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>

using namespace releases;
using clresample::Runtime;
namespace fs = std::filesystem;

namespace {

const fs::path stored = fs::path(RELEASES) / "0.1.0";
constexpr size_t stored_records = 28;
constexpr size_t stored_binaries = 2;

std::string stored_bundle() {
    std::ifstream file(stored / "cache.bundle", std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

enum class Origin { nothing, folder, bundle };

// An app's start, with a cache folder of its own.
class Start {
public:
    Start(Origin origin, const std::string& device_class, const ImaginedDevice& device) {
        if (origin == Origin::folder) {
            fs::copy(stored / "cache", folder_.path());
            // Git keeps no permissions, and the cache trusts only what others cannot write to.
            for (const fs::path& file : fs::directory_iterator(folder_.path())) {
                fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
            }
        }
        imagined_device() = device;
        setenv("CLRESAMPLE_DEVICE_CLASS", device_class.c_str(), 1);
        clresample::RuntimeOptions options;
        options.cache_dir = folder_.path().c_str();
        runtime_.emplace(support::runtime().context(), support::runtime().device(), options);
        if (origin == Origin::bundle) {
            const std::string bundle = stored_bundle();
            runtime_->import_cache(bundle.data(), bundle.size());
        }
    }

    [[nodiscard]] const Runtime& runtime() const { return *runtime_; }

private:
    clresample::platform::TemporaryFolder folder_{"clresample-release-"};
    std::optional<Runtime> runtime_;
};

// Compiling a kernel for each record would take a minute.
ImaginedDevice without_compiler(const std::string& driver_version = "1") {
    return {driver_version, false};
}

std::string class_of(const Record& record) {
    return record.kind.rfind("cpu_", 0) == 0 ? "cpu" : "gpu";
}

clresample::Plan::Kernel kernel_of(const clresample::Plan& plan) {
    REQUIRE(plan.kernels().size() == 1);
    return plan.kernels().front();
}

bool defines(const clresample::Plan::Kernel& kernel, const std::string& name, int value) {
    const std::string option = "-D " + name + "=" + std::to_string(value) + " ";
    return (kernel.options + " ").find(option) != std::string::npos;
}

void check_shaped_by(const Record& record, const clresample::Plan::Kernel& kernel) {
    CAPTURE(kernel.options);
    CHECK(kernel.name == (record.kind == "affine_grid" ? "plain_affine_grid" : record.kernel()));
    CHECK(defines(kernel, "GROUP_SIZE", record.group));
    if (kernel.name == "upscale" || kernel.name == "interp" || kernel.name == "convolve" ||
        kernel.name == "convolve_fixed") {
        CHECK(defines(kernel, "ROWS", record.rows));
        CHECK(defines(kernel, "ELEMENTS", record.elements));
    } else if (kernel.name == "grid_sample" &&
               record.kind.find("few-channel") == std::string::npos) {
        // An item holds all of a few channels, whatever the shape.
        CHECK(defines(kernel, "ELEMENTS", record.elements));
    }
}

}  // namespace

TEST_CASE("the folder and the bundle of 0.1.0 open whole") {
    const Start start(GENERATE(Origin::folder, Origin::bundle), "gpu", without_compiler());
    // Exporting reads and checks every entry.
    const std::vector<unsigned char> exported = start.runtime().export_cache();
    CHECK(std::string(exported.begin(), exported.end()) == stored_bundle());
    const clrs_cache_info info = start.runtime().cache_info();
    CHECK(info.disk_entries == stored_records + stored_binaries);
    CHECK(info.rejected == 0);
    CHECK(info.stale == 0);
}

TEST_CASE("every tuning record of 0.1.0 shapes the plans of its kind") {
    const std::vector<Record> records = records_of_0_1_0();
    // The other record is for `gather`, a kernel that is gone.
    CHECK(records.size() == stored_records - 1);
    for (const Record& record : records) {
        CAPTURE(record.kind);
        const Start untuned(Origin::nothing, class_of(record), without_compiler());
        CHECK(!defines(kernel_of(record.request(untuned.runtime())), "GROUP_SIZE", record.group));
        for (const Origin origin : {Origin::folder, Origin::bundle}) {
            CAPTURE(origin);
            const Start start(origin, class_of(record), without_compiler());
            check_shaped_by(record, kernel_of(record.request(start.runtime())));
            CHECK(start.runtime().cache_info().rejected == 0);
        }
    }
}

TEST_CASE("a binary of 0.1.0 whose kernel has changed is stale, and never reaches the driver") {
    const Origin origin = GENERATE(Origin::folder, Origin::bundle);
    const Start start(origin, "gpu", without_compiler());
    records_of_0_1_0().at(1).request(start.runtime());
    const clrs_cache_info info = start.runtime().cache_info();
    CHECK(info.stale == 1);
    CHECK(info.compiled == 1);
    CHECK(info.rejected == 0);
    CHECK(imagined_device().binaries_offered == 0);
}

TEST_CASE("after a driver update, 0.1.0's binaries are stale and its tuning gives right results") {
    const Start start(Origin::bundle, "gpu", {"2"});
    CHECK(start.runtime().cache_info().stale == stored_binaries);
    const Outcome outcome =
        expect_resize(Resize(CLRS_LIKE_EXACT, CLRS_MODE_NEAREST), {f32, {1, 2, 64, 128}},
                      {f32, {1, 2, 128, 256}}, {&start.runtime()});
    check_shaped_by(records_of_0_1_0().at(1), outcome.kernels.at(0));
    CHECK(start.runtime().cache_info().compiled == 1);
    CHECK(imagined_device().binaries_offered == 0);
}

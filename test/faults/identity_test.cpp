// The real device under the names that phones' drivers give.
#include "cache/bundle.hpp"
#include "cache/scratch.hpp"
#include "cache/session.hpp"
#include "faults/driver.hpp"
#include "support/catch.hpp"

using namespace clrs;

namespace {

const std::string any_adreno = "QUALCOMM Adreno(TM)";

std::shared_ptr<Device> open_as(const std::string& name, const std::string& version) {
    const driver::Answer vendor(CL_DEVICE_VENDOR, std::string("vendor") + '\0');
    const driver::Answer named(CL_DEVICE_NAME, name + '\0');
    const driver::Answer versioned(CL_DEVICE_VERSION, version + '\0');
    return ramp::open_device();
}

std::shared_ptr<Device> adreno(const std::string& number) {
    return open_as(any_adreno, "OpenCL 2.0 Adreno(TM) " + number);
}

std::string model_in_first_release(const std::string& name) {
    const cl::Platform platform(ramp::open_device()->handle().getInfo<CL_DEVICE_PLATFORM>());
    return platform.getInfo<CL_PLATFORM_NAME>() + "\nvendor\n" + name;
}

std::string rows(const CacheSettings& settings, std::shared_ptr<Device> device,
                 const std::string& bundle = write_bundle({})) {
    Session session(settings, std::move(device));
    session.cache.import_bundle(bundle);
    return session.cache.tuning("rows").value_or("untuned");
}

}  // namespace

TEST_CASE("Adrenos of one name are tuned apart, and keep that over a driver update") {
    Scratch scratch;
    Session(scratch.settings(), adreno("640")).cache.store_tuning("rows", "4");
    Session(scratch.settings(), adreno("660")).cache.store_tuning("rows", "8");
    const std::string bundle = Store(scratch.settings()).export_bundle();

    using Row = std::pair<std::shared_ptr<Device>, std::string>;
    for (const auto& [device, expected] :
         {Row{adreno("640"), "4"}, Row{adreno("660"), "8"}, Row{adreno("630"), "untuned"},
          Row{open_as(any_adreno, "OpenCL 3.0 Adreno(TM) 660"), "8"},
          Row{open_as(any_adreno + " 660", "OpenCL 3.0 Adreno(TM) 660"), "8"}}) {
        CAPTURE(device->identity().driver);
        CHECK(rows(scratch.settings(), device) == expected);
        CHECK(rows(scratch.memory_only(), device, bundle) == expected);
    }
}

TEST_CASE("what the first release stored on an Adreno serves until it is tuned again") {
    const Entry tuned{
        {"tuning rows", model_in_first_release(any_adreno), "", ""}, EntryKind::tuning, "2"};
    const std::string bundle = write_bundle({tuned});
    Scratch scratch;
    Store(scratch.settings()).put({std::make_shared<Entry>(tuned), nullptr});
    CHECK(rows(scratch.settings(), adreno("640")) == "2");
    CHECK(rows(scratch.memory_only(), adreno("640"), bundle) == "2");
    CHECK(program_key(adreno("640")->identity(), ramp::spec()).model == tuned.key.model);

    Session(scratch.settings(), adreno("640")).cache.store_tuning("rows", "4");
    CHECK(rows(scratch.settings(), adreno("640"), bundle) == "4");
    CHECK(rows(scratch.settings(), adreno("660")) == "2");
}

TEST_CASE("a device whose name tells it apart keeps the first release's tuning key") {
    using Row = std::pair<std::string, std::string>;
    const std::string laptop = "Qualcomm(R) Adreno(TM) X1-85 GPU";
    for (const auto& [name, version] :
         {Row{"QUALCOMM Adreno(TM) 750", "OpenCL 3.0 Adreno(TM) 750"},
          Row{laptop, "OpenCL 3.0 " + laptop}, Row{any_adreno, "OpenCL 2.0 Adreno(TM)"},
          Row{"Mali-G78", "OpenCL 3.0 v1.r32p1"}, Row{"NVIDIA H100", "OpenCL 3.0 CUDA"}}) {
        CHECK(tuning_key(open_as(name, version)->identity(), "rows").model ==
              model_in_first_release(name));
    }
}

#include "cache/scratch.hpp"
#include "device/ramp.hpp"
#include "support/catch.hpp"

#include <clresample/clresample.hpp>

using namespace clresample;

namespace {

Runtime start(const RuntimeOptions& options) {
    const auto device = ramp::open_device();
    return {device->context(), device->handle(), options};
}

Plan plan_doubling(const Runtime& runtime) {
    return runtime.plan(Resize(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR), Tensor(CLRS_F32, {1, 1, 1, 2}),
                        Tensor(CLRS_F32, {1, 1, 1, 4}));
}

bool doubles(const Plan& plan) {
    const std::array<float, 2> in{0, 4};
    std::array<float, 4> out{};
    plan.run({in.data(), sizeof in, out.data(), sizeof out});
    return out == std::array<float, 4>{0, 1, 3, 4};
}

}  // namespace

TEST_CASE("an app's life: first start, second start, damage, a bundle and clearing") {
    Scratch scratch;
    RuntimeOptions options;
    const std::string folder = scratch.folder.u8string();
    options.cache_dir = folder.c_str();
    options.log = scratch.warnings.log().callback;
    options.log_user = &scratch.warnings;

    const Plan outlives_its_runtime = plan_doubling(start(options));
    CHECK(doubles(outlives_its_runtime));
    const size_t programs = scratch.files().size();
    REQUIRE(programs > 0);

    const Runtime second = start(options);
    CHECK(doubles(plan_doubling(second)));
    CHECK(second.cache_info().compiled == 0);
    CHECK(second.cache_info().loaded == programs);
    CHECK(second.cache_info().directory == folder);
    CHECK(scratch.warnings.text().empty());

    fs::resize_file(scratch.files()[0], 1000);
    const Runtime third = start(options);
    const Plan plan = plan_doubling(third);
    CHECK(third.cache_info().rejected == 1);
    CHECK_THAT(scratch.warnings.text(), Mentions("is cut short"));

    const std::vector<unsigned char> bundle = third.export_cache();
    third.clear_cache();
    CHECK(scratch.files().empty());
    CHECK(doubles(plan));

    options.cache_disk_bytes = 0;
    const Runtime shipped = start(options);
    shipped.import_cache(bundle.data(), bundle.size());
    CHECK(doubles(plan_doubling(shipped)));
    CHECK(shipped.cache_info().compiled == 0);
    CHECK(shipped.cache_info().directory == nullptr);
    CHECK(scratch.files().empty());
}

TEST_CASE("the cache's calls name a missing argument") {
    RuntimeOptions options;
    options.cache_disk_bytes = 0;
    const Runtime runtime = start(options);
    clrs_error error;
    const auto refusal = [&](clrs_status status) {
        return status == CLRS_INVALID ? std::string(error.message) : "not refused";
    };
    clrs_cache_info info;
    void* bundle = nullptr;
    size_t bytes = 0;
    CHECK(refusal(clrs_cache_get_info(nullptr, &info, sizeof info, &error)) == "runtime is NULL");
    CHECK(refusal(clrs_cache_get_info(runtime.get(), nullptr, sizeof info, &error)) ==
          "info is NULL");
    CHECK(refusal(clrs_cache_clear(nullptr, &error)) == "runtime is NULL");
    CHECK(refusal(clrs_cache_export(runtime.get(), nullptr, &bytes, &error)) == "bundle is NULL");
    CHECK(refusal(clrs_cache_export(runtime.get(), &bundle, nullptr, &error)) == "bytes is NULL");
    CHECK(refusal(clrs_cache_import(runtime.get(), nullptr, 1, &error)) == "bundle is NULL");
    CHECK_THAT(refusal(clrs_cache_import(runtime.get(), nullptr, 0, &error)),
               Mentions("(0 bytes) is not"));
}

#include "device/selection.hpp"

#include "device/observe.hpp"
#include "support/catch.hpp"

using namespace clrs;

namespace {

const Candidate accelerator{"FPGA SDK", "Board 7", CL_DEVICE_TYPE_ACCELERATOR, {}};
const Candidate cpu{"Portable Computing Language", "pthread-haswell", CL_DEVICE_TYPE_CPU, {}};
const Candidate gpu{"NVIDIA CUDA", "GeForce RTX 4090", CL_DEVICE_TYPE_GPU, {}};

}  // namespace

TEST_CASE("no selector takes a GPU, else a CPU, else any device") {
    CHECK(choose_device({accelerator, cpu, gpu}, "") == 2);
    CHECK(choose_device({accelerator, cpu}, "") == 1);
    CHECK(choose_device({accelerator}, "") == 0);
}

TEST_CASE("a selector is a type, an index or part of a name, in any case") {
    const std::vector all{accelerator, cpu, gpu};
    CHECK(choose_device(all, "GPU") == 2);
    CHECK(choose_device(all, "cpu") == 1);
    CHECK(choose_device(all, "0") == 0);
    CHECK(choose_device(all, "2") == 2);
    CHECK(choose_device(all, "geforce") == 2);
    CHECK(choose_device(all, "PORTABLE") == 1);
    CHECK(choose_device(all, "4090") == 2);
}

TEST_CASE("a selector that matches nothing is refused with the list of devices") {
    const std::string selector = GENERATE("gpu", "7", "-1", "mali", "99999999999999999999999");
    const Failure failure = failure_of([&] { choose_device({accelerator, cpu}, selector); });
    CHECK(failure.status() == CLRS_NO_DEVICE);
    CHECK_THAT(failure.what(), Mentions('"' + selector + '"') && Mentions("1: pthread-haswell"));
}

TEST_CASE("a machine with no device says so") {
    CHECK(failure_of([] { choose_device({}, ""); }).status() == CLRS_NO_DEVICE);
}

// A kernel whose speed and result a test chooses for each launch shape.
#pragma once

#include "device/observe.hpp"
#include "device/ramp.hpp"
#include "ops/tune/tune.hpp"
#include "support/catch.hpp"

#include <clresample/clresample.hpp>

#include <cstring>

namespace rig {

constexpr int length = 256;
constexpr int slow = 1 << 14;
constexpr const char* kind = "spin 4-byte";
inline const clrs::BuiltInShapes shapes{
    {"",
     clrs::ShapeFrom{clrs::Provenance::guess}.group(64).elements(4).rows(3).width(16).height(16)}};

inline constexpr const char* source = R"(
typedef struct { int origins[6], written, value, spins; } Parameters;
kernel void spin(global uint* out, Parameters p) {
    const int i = get_global_id(0);
    if (i < p.written) {
        uint state = i + 1;
        for (int k = 0; k < p.spins; ++k) {
            state ^= state << 13;
            state ^= state >> 17;
            state ^= state << 5;
        }
        out[i] = state != 0 ? p.value : 0;
    }
})";

struct Behaviour {
    int spins = slow;
    int written = length;
    int value = 7;
    int group = 4;
    std::string kind = rig::kind;
};

// From the shape on trial and the built-in one.
using Rule = std::function<Behaviour(const clrs::LaunchShape&, const clrs::LaunchShape&)>;

inline clrs::Request request(const Rule& rule) {
    const auto lay_out = [rule](const clrs::Target& target) {
        const clrs::LaunchShape shape = target.shape(kind, shapes);
        const Behaviour does = rule(shape, clrs::Target(target.device).shape(kind, shapes));
        const std::array<int, 9> words{0, 0, 0, 0, 0, 0, does.written, does.value, does.spins};
        clrs::Launch launch;
        launch.program = {"spin", source, "", {clrs::MemoryArgument::buffer}, sizeof words};
        launch.program.group_size = does.group;
        launch.arguments = {{clrs::Place{clrs::Slot::destination}}};
        launch.shape = shape;
        launch.parameters.resize(sizeof words);
        std::memcpy(launch.parameters.data(), words.data(), sizeof words);
        launch.groups = {static_cast<size_t>(length / does.group), 1, 1};
        launch.kind = does.kind;
        return clrs::Blueprint{{{clrs::Slot::destination, clresample::Tensor(CLRS_U32, {length})}},
                               {launch}};
    };
    return {"spin", CLRS_TIER_TUNED, CLRS_COMPILE_ANY, lay_out};
}

// Each test has a cache of its own, which starts with the usual program in it.
struct Tuner {
    Tuner() {
        static const std::string first_program = [this] {
            plan([](auto&, auto&) { return Behaviour(); });
            return cache.export_bundle();
        }();
        cache.import_bundle(first_program);
        options.progress_user = this;
        options.progress = [](void* user, const clrs_tune_progress* progress) -> int32_t {
            auto& self = *static_cast<Tuner*>(user);
            self.reports.push_back(*progress);
            return self.stop_at_once ? 1 : 0;
        };
        options.seconds = 600;
    }

    clrs::Target target() {
        clrs::Target result(device->capabilities());
        result.tuned_shape = [this](const std::string& asked) {
            return cache.tuning(asked).value_or("");
        };
        return result;
    }

    clrs::Plan plan(const Rule& rule) { return {device, cache, request(rule), target()}; }

    void tune(const std::vector<Rule>& rules) {
        const clrs::cl::Buffer out(device->context(), CL_MEM_READ_WRITE, length * sizeof(int));
        std::vector<clrs::BoundRequest> requests;
        requests.reserve(rules.size());
        for (const Rule& rule : rules) {
            clrs::Bindings bindings;
            bindings[clrs::Slot::destination].object = out();
            requests.push_back({request(rule), bindings});
        }
        clrs::tune({device, cache, target(), device->queue()}, requests, options);
    }

    Warnings warnings;
    std::shared_ptr<clrs::Device> device = ramp::open_device();
    clrs::KernelCache cache{device, {"", uint64_t{1} << 30, 0, warnings.log()}};
    clrs::LaunchShape built_in = clrs::Target(device->capabilities()).shape(kind, shapes);
    clresample::TuneOptions options;
    std::vector<clrs_tune_progress> reports;
    bool stop_at_once = false;
};

}  // namespace rig

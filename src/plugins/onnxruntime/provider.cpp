#include "provider.hpp"

#include "cpu_estimate.hpp"
#include "kernel.hpp"

#include <algorithm>
#include <cmath>

namespace clresample::ort {
namespace {

// How many times faster than the CPU provider's estimate the device must be. The estimate may be
// high, and in a model the host's idle threads spin beside a CPU device's.
constexpr double least_speed_up = 2;

MakeOperator* maker_of(const std::string& domain, const std::string& name, int version) {
    const auto* offer = std::find_if(std::begin(offers), std::end(offers), [&](const Offer& row) {
        return domain == row.domain && name == row.name && version >= row.first_version &&
               version <= row.last_version;
    });
    return offer != std::end(offers) ? offer->make : nullptr;
}

// The library repeats ONNX Runtime 1.24, and 1.30 takes a coordinate close to a half for a tie.
bool may_pick_other_pixels(const Job& job) {
    const auto* resize = std::get_if<clrs_resize>(&job.settings);
    if (resize == nullptr || host_minor_version == 24) {
        return false;
    }
    for (int axis = 0; axis < job.destination.rank; ++axis) {
        const clrs_rounding rounding = resize->rounding[axis];
        if (resize->filter[axis] == CLRS_FILTER_NEAREST &&
            (rounding == CLRS_ROUND_HALF_UP || rounding == CLRS_ROUND_HALF_DOWN)) {
            return true;
        }
    }
    return false;
}

}  // namespace

Provider::Provider(Options options, std::optional<Runtime> runtime, const OrtLogger* logger)
    : OrtEp(), options_(std::move(options)), logger_(logger), runtime_(std::move(runtime)) {
    register_kernels();

    ort_version_supported = ORT_API_VERSION;
    GetName = [](const OrtEp*) noexcept { return provider_name; };
    GetKernelRegistry = [](OrtEp* self, const OrtKernelRegistry** kernels) noexcept -> OrtStatus* {
        *kernels = static_cast<Provider*>(self)->kernels_;
        return nullptr;
    };
    GetCapability = [](OrtEp* self, const OrtGraph* graph, OrtEpGraphSupportInfo* claims) noexcept {
        return guarded(
            [&] { static_cast<Provider*>(self)->claim_nodes(Ort::ConstGraph(graph), claims); });
    };
}

void Provider::register_kernels() {
    const auto create = [](void* self, const OrtKernelInfo* node, OrtKernelImpl** kernel) noexcept {
        return guarded([&] {
            *kernel = static_cast<Provider*>(self)->make_kernel(Ort::ConstKernelInfo(node));
        });
    };
    for (const Offer& offer : offers) {
        Ort::KernelDefBuilder definition;
        definition.SetExecutionProvider(provider_name)
            .SetDomain(offer.domain)
            .SetOperatorType(offer.name)
            .SetSinceVersion(offer.first_version, offer.last_version);
        Ort::ThrowOnError(kernels_.AddKernel(definition.Build(), create, this));
    }
}

OrtKernelImpl* Provider::make_kernel(Ort::ConstKernelInfo node) {
    MakeOperator* make =
        maker_of(node.GetOperatorDomain(), node.GetOperatorType(), node.GetOperatorSinceVersion());
    return new Kernel(make(Attributes(node), options_), runtime_.value(), options_.compile);
}

void Provider::claim_nodes(Ort::ConstGraph graph, OrtEpGraphSupportInfo* claims) const {
    if (!runtime_) {
        return;
    }
    for (const Ort::ConstNode& node : graph.GetNodes()) {
        const std::string name = node.GetOperatorType();
        const std::string owner = node.GetEpName();
        MakeOperator* make = maker_of(node.GetDomain(), name, node.GetSinceVersion());
        if (make == nullptr || (!owner.empty() && owner != provider_name)) {
            continue;
        }
        if (const std::optional<std::string> reason = objection(node, make)) {
            std::string message = "leaves ";
            message.append(name).append(" '").append(node.GetName()).append("': ").append(*reason);
            log(logger_, ORT_LOGGING_LEVEL_INFO, message.c_str());
        } else {
            Ort::ThrowOnError(Ort::GetEpApi().EpGraphSupportInfo_AddSingleNode(claims, node));
        }
    }
}

std::optional<std::string> Provider::objection(Ort::ConstNode node, MakeOperator* make) const {
    if (options_.operators.count(node.GetOperatorType()) == 0) {
        return "it is not in the option operators";
    }
    try {
        const std::unique_ptr<Operator> operation = make(Attributes(node), options_);
        const Inputs inputs = inputs_of(node);
        const bool is_static = operation->is_static(inputs);
        Job job = is_static ? operation->job(inputs) : operation->typical_job(inputs);
        if (const Support support = job.support(runtime_.value()); !support) {
            return support.reason;
        }
        // A run finds the programs that are compiled now, but other shapes may need other ones.
        const bool may_be_plain = !is_static && options_.compile == CLRS_COMPILE_PLAIN;
        job.choose_programs(may_be_plain ? CLRS_TIER_PLAIN : CLRS_TIER_AUTO, CLRS_COMPILE_ANY);
        if (options_.threshold_microseconds != 0) {
            if (may_pick_other_pixels(job)) {
                return "this release of ONNX Runtime may break its ties in another way";
            }
            return lack_of_gain(node, job);
        }
        if (is_static) {
            job.compile(runtime_.value());
        }
        return std::nullopt;
    } catch (const std::exception& refusal) {
        return refusal.what();
    }
}

std::optional<std::string> Provider::lack_of_gain(Ort::ConstNode node, const Job& job) const {
    const auto text = [](double time) { return std::to_string(std::llround(time)) + " us"; };
    const double theirs = cpu_provider_microseconds(node, job);
    const std::string estimate = "the CPU provider should take " + text(theirs);
    const double allowed =
        std::min(theirs - options_.threshold_microseconds, theirs / least_speed_up);
    if (allowed <= 0) {
        return estimate + ", which is under the threshold";
    }
    if (const double ours = job.time_in_microseconds(runtime_.value(), allowed); ours > allowed) {
        return estimate + ", and the device takes " + text(ours);
    }
    return std::nullopt;
}

}  // namespace clresample::ort

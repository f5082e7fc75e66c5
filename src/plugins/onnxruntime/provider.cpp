#include "provider.hpp"

#include "kernel.hpp"

#include <algorithm>

namespace clresample::ort {
namespace {

struct Offer {
    const char* domain;
    const char* name;
    int first_version, last_version;
    MakeOperator* make;
};

// A later version of an operator may mean something else, and is left to the CPU provider.
constexpr Offer offers[] = {
    {"", "Upsample", 7, 9, make_resize},
    {"", "Resize", 10, 19, make_resize},
    {"", "GridSample", 16, 22, make_grid_sample},
    {"com.microsoft", "GridSample", 1, 1, make_grid_sample},
    {"", "AffineGrid", 20, 20, make_affine_grid},
};

MakeOperator* maker_of(const std::string& domain, const std::string& name, int version) {
    const auto* offer = std::find_if(std::begin(offers), std::end(offers), [&](const Offer& row) {
        return domain == row.domain && name == row.name && version >= row.first_version &&
               version <= row.last_version;
    });
    return offer != std::end(offers) ? offer->make : nullptr;
}

}  // namespace

Provider::Provider(Options options, const std::optional<Runtime>& runtime, const OrtLogger* logger)
    : OrtEp(), options_(std::move(options)), logger_(logger) {
    if (runtime) {
        plans_.emplace(*runtime);
    }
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
    return new Kernel(make(Attributes(node), options_), plans_.value(), logger_);
}

void Provider::claim_nodes(Ort::ConstGraph graph, OrtEpGraphSupportInfo* claims) const {
    if (!plans_) {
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
    try {
        const Job trial = make(Attributes(node), options_)->trial(inputs_of(node));
        const Support support = trial.support(plans_->runtime());
        return support ? std::nullopt : std::optional(support.reason);
    } catch (const std::exception& refusal) {
        return refusal.what();
    }
}

}  // namespace clresample::ort

#pragma once

#include "operator.hpp"

#include <optional>

namespace clresample::ort {

// The provider of one session. With no runtime it takes no node.
class Provider : public OrtEp {
public:
    Provider(Options options, std::optional<Runtime> runtime, const OrtLogger* logger);

private:
    void register_kernels();
    [[nodiscard]] OrtKernelImpl* make_kernel(Ort::ConstKernelInfo node);
    void claim_nodes(Ort::ConstGraph graph, OrtEpGraphSupportInfo* claims) const;
    [[nodiscard]] std::optional<std::string> objection(Ort::ConstNode node,
                                                       MakeOperator* make) const;
    [[nodiscard]] std::optional<std::string> lack_of_gain(Ort::ConstNode node,
                                                          const Job& job) const;

    Options options_;
    const OrtLogger* logger_;
    std::optional<Runtime> runtime_;
    Ort::KernelRegistry kernels_;
};

}  // namespace clresample::ort

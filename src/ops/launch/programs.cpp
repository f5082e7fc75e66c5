#include "ops/launch/programs.hpp"

namespace clrs {
namespace {

struct NotReady : Failure {
    explicit NotReady(const ProgramSpec& spec)
        : Failure(CLRS_NOT_READY, "not ready: kernel " + spec.kernel +
                                      " is not in the cache, and may not be compiled") {}
};

std::shared_ptr<const Program> get_program(KernelCache& cache, const ProgramSpec& spec,
                                           clrs_compile compile, bool is_forced) {
    if (compile == CLRS_COMPILE_ANY || (compile == CLRS_COMPILE_PLAIN && spec.is_plain)) {
        return cache.program(spec, is_forced);
    }
    std::shared_ptr<const Program> program = cache.compiled_program(spec);
    if (!program) {
        throw NotReady(spec);
    }
    return program;
}

// Where a kernel cannot run at its group size, the request is laid out again for a smaller one.
// `programs` has the blueprint that was tried last, whatever happens.
void get_in_one_tier(KernelCache& cache, const Request& request, Target target,
                     Programs& programs) {
    const bool is_forced = request.forced_tier(target) != CLRS_TIER_AUTO;
    while (true) {
        programs.blueprint = request(target);
        programs.built.clear();
        try {
            for (const Launch& launch : programs.blueprint.launches) {
                programs.built.push_back(
                    get_program(cache, launch.program, request.compile(), is_forced));
            }
            return;
        } catch (const Refusal& refusal) {
            const Launch& refused = programs.blueprint.launches[programs.built.size()];
            target.group_limit = refused.program.group_size / 2;
            if (!refusal.is_of_group_size() || target.group_limit == 0) {
                throw;
            }
        }
    }
}

}  // namespace

Programs get_programs(KernelCache& cache, const Request& request, const Target& target) {
    Programs programs;
    const auto can_fall_back = [&] {
        return request.forced_tier(target) == CLRS_TIER_AUTO &&
               (programs.blueprint.first_tuned_launch() != nullptr ||
                programs.blueprint.scratch_bytes > 0 || programs.blueprint.staging_bytes > 0);
    };
    try {
        get_in_one_tier(cache, request, target, programs);
        return programs;
    } catch (const Refusal& refusal) {
        if (!can_fall_back()) {
            throw;
        }
        cache.log().warn("the plain tier stands in: ", refusal.what());
    } catch (const NotReady&) {
        if (!can_fall_back()) {
            throw;
        }
        programs.stand_in = true;
    }
    get_in_one_tier(cache, request.with_tier(CLRS_TIER_PLAIN), target, programs);
    return programs;
}

}  // namespace clrs

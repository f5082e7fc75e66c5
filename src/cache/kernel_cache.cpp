#include "cache/kernel_cache.hpp"

#include "cache/digest.hpp"
#include "cache/pocl_folder.hpp"

#include <chrono>

namespace clrs {
namespace {

constexpr size_t most_remembered_misses = 4096;

bool is_ready(const Cached& item) {
    return item.program != nullptr || item.entry->kind == EntryKind::refusal;
}

std::shared_ptr<const Program> program_in(const Cached& item) {
    if (!item.program) {
        throw Refusal(item.entry->payload);
    }
    return item.program;
}

}  // namespace

Key program_key(const DeviceIdentity& device, const ProgramSpec& spec) {
    return {spec.kernel + '\n' + std::to_string(spec.group_size) + '\n' + spec.options,
            device.model, device.driver, hexadecimal(digest(spec.source))};
}

Key tuning_key(const DeviceIdentity& device, const std::string& name) {
    return {"tuning " + name, device.tuned_model(), {}, {}};
}

std::shared_ptr<const Program> KernelCache::program(const ProgramSpec& spec, bool insists) {
    const Key key = program_key(device_->identity(), spec);
    const std::optional<Cached> item = store_.find_in_memory(key);
    return program_in(item && item->program ? *item : build_once(key, spec, insists));
}

std::shared_ptr<const Program> KernelCache::compiled_program(const ProgramSpec& spec) {
    const std::optional<Cached> item = load(program_key(device_->identity(), spec), spec);
    return item ? program_in(*item) : nullptr;
}

std::shared_ptr<KernelCache::Build> KernelCache::join_build(const Key& key) {
    const std::lock_guard lock(builds_mutex_);
    for (auto place = builds_.begin(); place != builds_.end();) {
        place = place->second.expired() ? builds_.erase(place) : std::next(place);
    }
    std::weak_ptr<Build>& running = builds_[key];
    std::shared_ptr<Build> build = running.lock();
    if (!build) {
        running = build = std::make_shared<Build>();
    }
    return build;
}

Cached KernelCache::build_once(const Key& key, const ProgramSpec& spec, bool insists) {
    const std::shared_ptr<Build> build = join_build(key);
    const std::lock_guard lock(build->mutex);
    if (!build->result) {
        build->result = load(key, spec);
        if (insists && build->result && !build->result->program &&
            Refusal(build->result->entry->payload).may_pass()) {
            build->result.reset();
        }
    }
    if (!build->result) {
        build->result = compile(key, spec);
        store_.put(*build->result);
        tuned_programs_added_ += spec.is_plain ? 0 : 1;
    }
    return *build->result;
}

std::optional<Cached> KernelCache::load(const Key& key, const ProgramSpec& spec) {
    std::optional<Cached> item = store_.find(key);
    if (!item || is_ready(*item)) {
        return item;
    }
    try {
        item->program = Program::load(*device_, spec, with_safe_pocl_folder(item->entry->payload));
    } catch (const std::exception& failure) {
        store_.count_rejected();
        store_.log().warn("the driver refused the stored binary of kernel ", spec.kernel, ": ",
                          failure.what());
        return std::nullopt;
    }
    ++loaded_;
    store_.put_in_memory(*item);
    return item;
}

Cached KernelCache::compile(const Key& key, const ProgramSpec& spec) {
    using namespace std::chrono;
    const auto start = steady_clock::now();
    Entry entry{key, EntryKind::binary, {}};
    std::shared_ptr<const Program> program;
    try {
        program = Program::compile(*device_, spec, store_.log());
        entry.payload = binary_of(*program);
    } catch (const Refusal& refusal) {
        // Nothing stands in for a plain program, so it gets every chance.
        if (spec.is_plain && refusal.may_pass()) {
            throw;
        }
        entry.kind = EntryKind::refusal;
        entry.payload = refusal.what();
    }
    const auto taken = duration_cast<microseconds>(steady_clock::now() - start);
    ++compiled_;
    compile_microseconds_ += taken.count();
    store_.log().info("compiled kernel ", spec.kernel, " in ",
                      duration_cast<milliseconds>(taken).count(), " ms with ", spec.options);
    return {std::make_shared<Entry>(std::move(entry)), program};
}

std::string KernelCache::binary_of(const Program& program) const {
    try {
        // Asking makes PoCL compile once more.
        return store_.keeps_nothing() ? std::string() : program.binary();
    } catch (const cl::Error& failure) {
        store_.log().warn("the driver gave no binary for kernel ", program.spec().kernel,
                          " (OpenCL error ", failure.err(), ")");
        return {};
    }
}

std::optional<std::string> KernelCache::tuning(const std::string& key) {
    const std::lock_guard lock(tuning_mutex_);
    if (untuned_.count(key) != 0) {
        return std::nullopt;
    }
    const DeviceIdentity& device = device_->identity();
    std::optional<Cached> item = store_.find(tuning_key(device, key));
    if (!item && !device.chip.empty()) {
        // Release 0.1.0 stored one result for all the chips of a name.
        item = store_.find(tuning_key({device.model, device.driver}, key));
    }
    if (item) {
        return item->entry->payload;
    }
    if (untuned_.size() == most_remembered_misses) {
        untuned_.clear();
    }
    untuned_.insert(key);
    return std::nullopt;
}

void KernelCache::store_tuning(const std::string& key, const std::string& value) {
    const Entry entry{tuning_key(device_->identity(), key), EntryKind::tuning, value};
    const std::lock_guard lock(tuning_mutex_);
    untuned_.erase(key);
    store_.put({std::make_shared<Entry>(entry), nullptr});
}

void KernelCache::import_bundle(std::string_view bytes) {
    const std::lock_guard lock(tuning_mutex_);
    untuned_.clear();
    store_.import_bundle(bytes, device_->identity());
}

clrs_cache_info KernelCache::info() const {
    clrs_cache_info result = store_.info();
    result.compiled = compiled_;
    result.loaded = loaded_;
    result.compile_seconds = static_cast<double>(compile_microseconds_) / 1e6;
    return result;
}

}  // namespace clrs

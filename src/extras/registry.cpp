#include "brazier/registry.hpp"

#include <algorithm>
#include <map>

#include "core/hash.h"
#include "core/ranges.h"
#include "core/text.h"
#include "extras/world_link.h"

namespace brazier {
namespace {

template <class Value>
using ByName = std::map<std::string, Value, std::less<>>;

Vec3 raised(Vec3 position, float offset) {
    position.y += offset;
    return position;
}

}  // namespace

struct Registry::Impl {
    struct Placed {
        Play play;
        std::string preset;
        float offset = 0;
    };

    explicit Impl(World& owner) : world(owner) {}
    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;
    Impl(Impl&&) = delete;
    Impl& operator=(Impl&&) = delete;

    ~Impl() {
        if (link.broken()) return;
        clear();
        for (const auto& [name, effect] : builtins) {
            if (world.contains(effect)) world.unload(effect);
        }
    }

    [[nodiscard]] bool running(const Placed& entry) const { return world.contains(entry.play); }

    void clear() {
        for (const auto& [id, entry] : placed) world.stop(entry.play);
        placed.clear();
    }

    [[nodiscard]] const Placed* find(std::string_view id) const {
        const auto entry = placed.find(id);
        return entry != placed.end() && running(entry->second) ? &entry->second : nullptr;
    }

    [[nodiscard]] std::string_view preset_for(const Placement& placement) const {
        if (!placement.preset.empty()) return placement.preset;
        if (placement.resource.empty()) fail(ErrorCode::BadArgument, "a placement needs a preset or a resource id");
        const auto mapped = resources.find(placement.resource);
        return mapped != resources.end() ? mapped->second : resources.at("");
    }

    /// A name is never taken for a path: it may have come over a network.
    Effect effect_for(std::string_view preset) {
        if (const auto defined = presets.find(preset); defined != presets.end()) return defined->second;
        if (const auto known = builtins.find(preset); known != builtins.end() && world.contains(known->second))
            return known->second;

        const std::vector<std::string> names = builtin_effects();
        std::vector<std::string_view> choices(names.begin(), names.end());
        if (std::ranges::find(choices, preset) != choices.end())
            return builtins[std::string(preset)] = world.load(preset);
        for (const auto& defined : presets) choices.emplace_back(defined.first);
        fail(ErrorCode::BadArgument, "there is no preset ", in_quotes(preset), "; ", suggest(preset, choices));
    }

    /// Ids of plays that ended by themselves are dropped whenever they could have doubled the map.
    void sweep() {
        if (placed.size() < sweep_at) return;
        std::erase_if(placed, [this](const auto& entry) { return !running(entry.second); });
        sweep_at = 2 * (placed.size() + 1);
    }

    World& world;
    WorldLink link{world, "registry"};
    ByName<Effect> presets, builtins;
    ByName<std::string> resources = {
        {"", "water-bait"}, {"fishing_spot_net", "water-net"}, {"fishing_spot_fly", "water-fly"}};
    ByName<Placed> placed;
    std::size_t sweep_at = 0;
};

Registry::Registry(World& world) : impl_(std::make_unique<Impl>(world)) {}
Registry::Registry(Registry&&) noexcept = default;
Registry& Registry::operator=(Registry&&) noexcept = default;
Registry::~Registry() = default;

void Registry::define_preset(std::string_view name, Effect effect) {
    impl_->link.check();
    static_cast<void>(impl_->world.info(effect));
    impl_->presets[std::string(name)] = effect;
}

void Registry::map_resource(std::string_view resource, std::string_view preset) {
    impl_->link.check();
    static_cast<void>(impl_->effect_for(preset));
    impl_->resources[std::string(resource)] = preset;
}

Registry::Outcome Registry::add(std::string_view id, const Placement& placement) {
    impl_->link.check();
    const std::string_view preset = impl_->preset_for(placement);
    std::vector<Parameter> parameters;
    if (const auto& tones = placement.tones) {
        parameters = {{.name = "color", .value = tones->mid},
                      {.name = "core", .value = tones->core},
                      {.name = "outer", .value = tones->outer}};
    } else if (placement.color) {
        parameters = {{.name = "color", .value = *placement.color}};
    }
    checked_number(placement.offset, "the offset", -1e9, 1e9);
    const PlayOptions options{.position = raised(placement.position, placement.offset),
                              .scale = placement.scale,
                              .seed = hash_text(id),
                              .surface = placement.surface,
                              .axis_scale = placement.axis_scale};

    const Play replaced = find(id);
    const Play play = impl_->world.replace(replaced, impl_->effect_for(preset), options, parameters);
    impl_->sweep();
    impl_->placed[std::string(id)] = {.play = play, .preset = std::string(preset), .offset = placement.offset};
    return replaced ? Outcome::Replaced : Outcome::Added;
}

Registry::Outcome Registry::move(std::string_view id, Vec3 position) {
    impl_->link.check();
    const Impl::Placed* entry = impl_->find(id);
    const bool moved = entry != nullptr && impl_->world.move(entry->play, raised(position, entry->offset));
    return moved ? Outcome::Moved : Outcome::UnknownId;
}

Registry::Outcome Registry::remove(std::string_view id, Stop how) {
    impl_->link.check();
    const auto entry = impl_->placed.find(id);
    if (entry == impl_->placed.end()) return Outcome::UnknownId;
    const bool stopped = impl_->world.stop(entry->second.play, how);
    impl_->placed.erase(entry);
    return stopped ? Outcome::Removed : Outcome::UnknownId;
}

void Registry::clear() {
    impl_->link.check();
    impl_->clear();
}

Registry::Outcome Registry::handle(const RegistryEvent& event) {
    switch (event.kind) {
        case RegistryEvent::Kind::Spawn: return add(event.id, event.placement);
        case RegistryEvent::Kind::Move: return move(event.id, event.placement.position);
        case RegistryEvent::Kind::Despawn: return remove(event.id);
    }
    fail(ErrorCode::BadArgument, "the event's kind is not known");
}

Play Registry::find(std::string_view id) const {
    impl_->link.check();
    const Impl::Placed* entry = impl_->find(id);
    return entry != nullptr ? entry->play : Play{};
}

std::vector<Registry::Entry> Registry::inspect() const {
    impl_->link.check();
    std::vector<Entry> entries;
    for (const auto& [id, entry] : impl_->placed) {
        if (const auto report = impl_->world.inspect(entry.play))
            entries.push_back({.id = id, .preset = entry.preset, .report = *report});
    }
    return entries;
}

}  // namespace brazier

// The C API of the registry.
#include "c/boundary.h"

using namespace brazier;
using namespace brazier::c;

namespace {

Registry& registry_of(BrazierRegistry* registry) {
    return required(reinterpret_cast<Registry*>(registry), "the registry");
}

}  // namespace

BrazierPlacement brazier_default_placement() { return defaults<BrazierPlacement>(); }

BrazierRegistryEvent brazier_default_registry_event() { return defaults<BrazierRegistryEvent>(); }

BrazierResult brazier_registry_create(BrazierWorld* world, BrazierRegistry** registry) {
    return create(registry, [&] { return std::make_unique<Registry>(world_of(world)); });
}

void brazier_registry_destroy(BrazierRegistry* registry) { delete reinterpret_cast<Registry*>(registry); }

BrazierResult brazier_registry_define_preset(BrazierRegistry* registry, const char* name, BrazierEffect effect) {
    return guard([&] { registry_of(registry).define_preset(text_of(name), from_c(effect)); });
}

BrazierResult brazier_registry_map_resource(BrazierRegistry* registry, const char* resource, const char* preset) {
    return guard([&] { registry_of(registry).map_resource(text_of(resource), text_of(preset)); });
}

BrazierResult brazier_registry_add(BrazierRegistry* registry, const char* id, const BrazierPlacement* placement,
                                   BrazierOutcome* outcome) {
    return offer(outcome, [&] { return registry_of(registry).add(text_of(id), from_c(placement)); });
}

BrazierResult brazier_registry_move(BrazierRegistry* registry, const char* id, BrazierVec3 position,
                                    BrazierOutcome* outcome) {
    return offer(outcome, [&] { return registry_of(registry).move(text_of(id), from_c(position)); });
}

BrazierResult brazier_registry_remove(BrazierRegistry* registry, const char* id, BrazierStop how,
                                      BrazierOutcome* outcome) {
    return offer(outcome, [&] { return registry_of(registry).remove(text_of(id), from_c(how)); });
}

BrazierResult brazier_registry_handle(BrazierRegistry* registry, const BrazierRegistryEvent* event,
                                      BrazierOutcome* outcome) {
    return offer(outcome, [&] { return registry_of(registry).handle(from_c(required(event, "the event"))); });
}

BrazierResult brazier_registry_clear(BrazierRegistry* registry) {
    return guard([&] { registry_of(registry).clear(); });
}

BrazierResult brazier_registry_find(BrazierRegistry* registry, const char* id, BrazierPlay* play) {
    return answer(play, [&] {
        const Play found = registry_of(registry).find(text_of(id));
        return found ? std::optional(found) : std::nullopt;
    });
}

BrazierResult brazier_registry_inspect(BrazierRegistry* registry, BrazierRegistryEntries* entries) {
    return answer(entries, [&] { return registry_of(registry).inspect(); });
}

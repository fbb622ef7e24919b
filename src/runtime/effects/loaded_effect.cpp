#include "runtime/effects/loaded_effect.h"

#include "core/text.h"
#include "effect/assemble.h"

namespace brazier {

LoadedEffect::LoadedEffect(CompiledEffect effect, Heap& heap, Atlas& atlas, Budgets& budgets,
                           const UserFunctions& functions)
    : compiled(std::move(effect)) {
    std::map<const Image*, const Atlas::Rect*> placed;
    for (Stream& stream : compiled.streams) {
        const Emitter& emitter = compiled.model.emitters[stream.emitter];
        const Sprite& sprite = stream.sprite(compiled.model);
        try {
            stream.look.function = functions.number(UserFunctions::Kind::Look, sprite.function);
            stream.simulation.function = functions.number(UserFunctions::Kind::Motion, emitter.motion.function);
        } catch (const Error& error) {
            fail(error.code(), in_quotes(compiled.info.name), ": emitters[", stream.emitter, "]: ", error.what());
        }
        if (const Image* image = sprite.texture.get()) {
            const auto [place, is_new] = placed.try_emplace(image);
            if (is_new)
                place->second = images.emplace_back(atlas.add(sprite.texture, compiled.info.display_space)).get();
            stream.look.corner = vec2(place->second->x, place->second->y);
            stream.look.last_level =
                std::floor(std::log2(std::max(std::min(stream.look.tile.x, stream.look.tile.y), 1.0F)));
        }
        streams.push_back({.stream = &stream,
                           .block = heap.store(assemble(compiled, stream)),
                           .group = budgets.find(emitter.group),
                           .work = work_of(stream)});
    }
    for (Emitter& emitter : compiled.model.emitters) {
        emitter.sprite.texture.reset();
        if (emitter.trail) emitter.trail->sprite.texture.reset();
    }
}

}  // namespace brazier

#include "particles/loaded_effect.h"

#include "effect/assemble.h"

namespace brazier {

LoadedEffect::LoadedEffect(CompiledEffect effect, gpu::Heap& heap, gpu::Atlas& atlas, Budgets& budgets)
    : compiled(std::move(effect)) {
    std::map<const Image*, const gpu::Atlas::Rect*> placed;
    for (Stream& stream : compiled.streams) {
        const Emitter& emitter = compiled.model.emitters[stream.emitter];
        if (const Image* image = emitter.sprite.texture.get()) {
            const auto [place, is_new] = placed.try_emplace(image);
            if (is_new) place->second = images.emplace_back(atlas.add(*image, compiled.info.display_space)).get();
            stream.look.corner = vec2(place->second->x, place->second->y);
            stream.look.last_level =
                std::floor(std::log2(std::max(std::min(stream.look.tile.x, stream.look.tile.y), 1.0F)));
        }
        streams.push_back({.stream = &stream,
                           .block = gpu::Block(heap, assemble(compiled, stream)),
                           .group = budgets.find(emitter.group)});
    }
    for (Emitter& emitter : compiled.model.emitters) emitter.sprite.texture.reset();
}

}  // namespace brazier

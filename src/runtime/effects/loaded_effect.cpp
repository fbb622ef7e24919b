#include "runtime/effects/loaded_effect.h"

#include "core/text.h"
#include "effect/assemble.h"
#include "effect/outline.h"

namespace brazier {

LoadedEffect::LoadedEffect(CompiledEffect effect, Heap& heap, Atlas& atlas, Budgets& budgets,
                           const UserFunctions& functions)
    : compiled(std::move(effect)) {
    std::map<std::pair<const Image*, ImageUse>, const Atlas::Entry*> placed;
    OutlineFitter outlines;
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
            const ImageUse use = sprite.use(compiled.info.display_space);
            const auto [place, is_new] = placed.try_emplace({image, use});
            if (is_new) place->second = images.emplace_back(atlas.add(sprite.texture, use)).get();
            const Atlas::Entry& entry = *place->second;
            stream.look.corner = entry.corner();
            stream.look.layer = entry.layer();
            stream.look.tile = vec2(entry.layout.main.frame_width, entry.layout.main.frame_height);
            stream.look.last_level = entry.layout.last_level;
            stream.tail = entry.tail_record();
        }
        const Outline outline = outlines.fit(sprite);
        stream.look.insets = outline.insets;
        stream.look.cuts = outline.cuts;
        streams.push_back({.stream = &stream,
                           .block = heap.store(assemble(compiled, stream)),
                           .group = budgets.find(emitter.group),
                           .work = work_of(stream)});
    }
    measure_streams(streams);
    for (Emitter& emitter : compiled.model.emitters) {
        emitter.sprite.texture.reset();
        if (emitter.trail) emitter.trail->sprite.texture.reset();
    }
}

LoadedEffect::LoadedEffect(const LoadedEffect& usual, const Envelope& envelope, Heap& heap) {
    LoadBudget load_budget;
    compiled = compile(usual.compiled.model, envelope, load_budget);
    for (std::size_t number = 0; number < compiled.streams.size(); ++number) {
        Stream& stream = compiled.streams[number];
        const LoadedStream& original = usual.streams[number];
        stream.look = original.stream->look;
        stream.tail = original.stream->tail;
        stream.simulation.function = original.stream->simulation.function;
        streams.push_back({.stream = &stream,
                           .block = heap.store(assemble(compiled, stream)),
                           .group = original.group,
                           .work = original.work});
    }
    measure_streams(streams);
}

}  // namespace brazier

#include "runtime/effects/loaded_effect.h"

#include <numbers>

#include "core/text.h"
#include "effect/assemble.h"
#include "effect/outline.h"

namespace brazier {
namespace {

/// Of a LookRecord or a TextureLayerRecord.
template <class Record>
void set_image(Record& record, const Atlas::Entry& entry) {
    record.corner = entry.corner();
    record.layer = entry.layer();
    record.tile = vec2(entry.layout.main.frame_width, entry.layout.main.frame_height);
    record.last_level = entry.layout.last_level;
}

PlacedLayer placed_layer(TextureLayerRecord record, const Atlas::Entry& entry) {
    set_image(record, entry);
    // In polar form, U runs round a circle of half the sprite's width, and V along a radius.
    const bool is_polar = (record.flags & flag_if(true, LayerFlag::Polar)) != 0;
    const vec2 texels = record.tile * glm::abs(record.tiling) * (is_polar ? vec2(2 / std::numbers::pi, 2) : vec2(1));
    record.level_bias = glm::log2(glm::max(texels, 1.0F)) - float{kLayeredLevels};
    return {.record = record, .tail = entry.tail_record()};
}

void drop_images(Sprite& sprite) {
    sprite.texture.reset();
    if (!sprite.layering) return;
    for (TextureLayer& layer : sprite.layering->layers) layer.texture.reset();
}

}  // namespace

LoadedEffect::LoadedEffect(CompiledEffect effect, Heap& heap, Atlas& atlas, Budgets& budgets,
                           const UserFunctions& functions)
    : compiled(std::move(effect)) {
    std::map<std::pair<const Image*, ImageUse>, const Atlas::Entry*> placed;
    const auto entry_of = [&](const std::shared_ptr<const Image>& image, const ImageUse& use) -> const Atlas::Entry& {
        const auto [place, is_new] = placed.try_emplace({image.get(), use});
        if (is_new) place->second = images.emplace_back(atlas.add(image, use)).get();
        return *place->second;
    };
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
        if (sprite.texture) {
            const Atlas::Entry& entry = entry_of(sprite.texture, sprite.use(compiled.info.display_space));
            set_image(stream.look, entry);
            stream.tail = entry.tail_record();
        }
        for (const TextureLayer& layer :
             sprite.layering ? std::span(sprite.layering->layers) : std::span<const TextureLayer>()) {
            ImageUse use = layer.use;
            use.as_stored |= compiled.info.display_space;
            stream.layers.push_back(placed_layer(layer.record, entry_of(layer.texture, use)));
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
        drop_images(emitter.sprite);
        if (emitter.trail) drop_images(emitter.trail->sprite);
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
        stream.layers = original.stream->layers;
        stream.simulation.function = original.stream->simulation.function;
        streams.push_back({.stream = &stream,
                           .block = heap.store(assemble(compiled, stream)),
                           .group = original.group,
                           .work = original.work});
    }
    measure_streams(streams);
}

}  // namespace brazier

#include "formats/effect/layering_reader.h"

#include "effect/noise_image.h"
#include "formats/effect/field_readers.h"

namespace brazier {
namespace {

constexpr std::size_t kMaxColorLayers = 4, kMaxRampStops = 8;
constexpr double kFastestPan = 64;

std::uint32_t flags_for(Wrap wrap) {
    return flag_if(wrap == Wrap::Repeat, LayerFlag::Repeat) | flag_if(wrap == Wrap::Mirror, LayerFlag::Mirror);
}

/// One number for both, or two.
vec2 read_pair(const Node& node, float fallback) {
    return node.is_list() ? read_numbers<2>(node) : vec2(static_cast<float>(node.number_or(fallback)));
}

/// It must come back to where it began when the sprite's clock wraps, and must not be rounded to a standstill.
float whole_pan(const Node& speed, Wrap wrap) {
    const double period = wrap == Wrap::Mirror ? 2 : 1;
    const double periods = speed.number(-kFastestPan, kFastestPan) * kPanSeconds / period;
    return periods == 0
               ? 0
               : static_cast<float>(std::copysign(std::max(std::round(std::abs(periods)), 1.0), periods) * period);
}

void read_polar(const Node& polar, const Node& twist, TextureLayerRecord& record) {
    record.flags |= flag_if(polar.boolean_or(static_cast<bool>(twist)), LayerFlag::Polar);
    record.twist = static_cast<float>(twist.number_or(0));
    if (twist && !polar.boolean_or(true)) twist.refuse("only a polar image can twist");
}

class LayeringReader {
public:
    LayeringReader(const ImageSources& images, const Sprite& sprite) : images_(images), sprite_(sprite) {}

    /// Absent if the sprite needs none.
    std::optional<Layering> read(Fields& fields) {
        const Node own = fields.object();
        if (const Node warp = fields["warp"]) read_mover(warp, LayerUse::Warp);
        if (const Node flow = fields["flow"]) read_mover(flow, LayerUse::Flow);
        if (const Node motion = own["flipbook"]["motion"]) read_motion_vectors(motion);
        const Node polar = fields["polar"];
        const Node twist = fields["twist"];
        const std::size_t own_place = layering_.layers.size();
        for (const Node& item : fields["layers"].list_or_none(kMaxColorLayers)) read_color_layer(item);
        const Node erosion = fields["erosion"];
        if (erosion) read_erosion(erosion, static_cast<bool>(own["dissolve"]));
        read_light_maps(fields["normalMap"], fields["sixWay"]);
        for (const Node& item : fields["ramp"].list_or_none(kMaxRampStops)) read_stop(item);
        const Node fresnel = fields["fresnel"];
        if (fresnel) read_fresnel(fresnel);

        const bool is_polar = polar.boolean_or(false) || twist;
        if (layering_.layers.empty() && layering_.ramp.empty() && !erosion && !fresnel && !is_polar) return {};
        if (is_polar && !sprite_.texture) (polar ? polar : twist).refuse("this needs a texture");
        if (sprite_.texture) {
            TextureLayer layer = own_texture();
            read_polar(polar, twist, layer.record);
            layering_.layers.insert(layering_.layers.begin() + static_cast<std::ptrdiff_t>(own_place), layer);
        }
        if (own["flow"] && layering_.layers.back().record.kind < LayerUse::Multiply)
            own["flow"].refuse("this carries other images along, so it needs a texture, a layer or noise to erode by");
        return layering_;
    }

private:
    /// That of the sprite's own texture, which its normals and its like lie over exactly.
    [[nodiscard]] TextureLayerRecord own_placement(LayerUse kind) const {
        return {.tiling = sprite_.tiling,
                .range = {0, 1},
                .kind = kind,
                .flags = flags_for(sprite_.wrap) | flag_if(!sprite_.smooth, LayerFlag::Nearest) |
                         flag_if(sprite_.columns * sprite_.rows > 1, LayerFlag::Frames) |
                         flag_if(true, LayerFlag::Scrolled)};
    }

    [[nodiscard]] TextureLayer own_texture() const {
        TextureLayer layer{
            .texture = sprite_.texture, .use = sprite_.use(false), .record = own_placement(LayerUse::Multiply)};
        layer.record.flags |= flag_if(layer.use.alpha != Alpha::Ignored, LayerFlag::Blends);
        return layer;
    }

    TextureLayerRecord& add(const Node& node, TextureLayer layer) {
        with_errors_at(node, [&] { images_.cache.context().count_use(layer.texture, layer.use); });
        return layering_.layers.emplace_back(std::move(layer)).record;
    }

    TextureLayerRecord& add_over_own(const Node& name, LayerUse kind) {
        return add(name, {.texture = images_.get(name, sprite_.flipped),
                          .use = {.as_stored = true, .columns = sprite_.columns, .rows = sprite_.rows},
                          .record = own_placement(kind)});
    }

    /// An image that lies and pans as its own fields say.
    TextureLayerRecord& add_layer(Fields& fields, LayerUse kind) {
        const bool moves_others = kind < LayerUse::Multiply;
        const Node texture = fields["texture"];
        const Node noise = fields["noise"];
        if (texture && noise) noise.refuse("a layer has a texture or noise, and not both");
        const NoiseKind noise_kind = read_choice(noise, moves_others ? NoiseKind::Swirl : NoiseKind::Clouds,
                                                 {"clouds", "billows", "cells", "veins", "swirl"});
        const Wrap wrap = read_choice(fields["wrap"], Wrap::Repeat, {"repeat", "mirror", "clamp"});
        TextureLayer layer{
            .texture = texture ? images_.get(texture, false) : noise_image(noise_kind),
            .use = {.as_stored = !texture || (kind != LayerUse::Multiply && kind != LayerUse::Add),
                    .alpha = moves_others || !texture ? Alpha::Ignored : Alpha::Blends},
            .record = {
                .tiling = read_pair(fields["tiling"], 1), .range = {0, 1}, .kind = kind, .flags = flags_for(wrap)}};
        TextureLayerRecord& record = layer.record;
        record.flags |= flag_if(layer.use.alpha == Alpha::Blends, LayerFlag::Blends);
        if (const Node pan = fields["pan"]) {
            if (wrap == Wrap::Clamp) pan.refuse("an image that pans must repeat or mirror");
            const std::vector<Node> speeds = pan.list(2, 2);
            record.pan = {whole_pan(speeds[0], wrap), whole_pan(speeds[1], wrap)};
        }
        const Node polar = fields["polar"];
        read_polar(polar, fields["twist"], record);
        if (const Node range = moves_others ? fields["strength"] : fields["range"]; range || moves_others)
            record.range = moves_others ? read_pair(range, 0.1F) : read_numbers<2>(range);
        return add(fields.object(), std::move(layer));
    }

    void read_mover(const Node& node, LayerUse kind) {
        Fields fields(node);
        add_layer(fields, kind);
        if (kind == LayerUse::Flow) {
            const Node period = fields["period"];
            layering_.record.flow_cycles =
                static_cast<float>(std::round(kPanSeconds / (period ? period.number(0.1, kPanSeconds) : 1)));
        }
        fields.refuse_unknown();
    }

    void read_motion_vectors(const Node& node) {
        Fields fields(node);
        const Node texture = fields["texture"];
        const vec2 strength = read_pair(fields["strength"], 0.05F);
        fields.refuse_unknown();
        if (!sprite_.blend_frames) node.refuse("motion vectors need frames that blend");
        add_over_own(texture, LayerUse::MotionVectors).range = strength * vec2(1, sprite_.flipped ? -1 : 1);
    }

    void read_color_layer(const Node& node) {
        Fields fields(node);
        constexpr std::array kUses = {LayerUse::Multiply, LayerUse::Add, LayerUse::Mask};
        add_layer(fields, kUses[read_choice(fields["blend"], node["texture"] ? 0 : 2, {"multiply", "add", "mask"})]);
        fields.refuse_unknown();
    }

    void read_erosion(const Node& node, bool has_dissolve) {
        Fields fields(node);
        LayeringRecord& record = layering_.record;
        const bool has_image = fields["texture"] || fields["noise"];
        if (has_image) add_layer(fields, LayerUse::Erosion);
        const Node color = fields["edgeColor"];
        record.softness = 0.1F;
        record.edge_width = color || node["edgeBrightness"] ? 0.1F : 0;
        read_into(fields["softness"], record.softness, 0.001, 1);
        read_into(fields["edge"], record.edge_width, 0, 1);
        read_into(fields["edgeBrightness"], record.edge_brightness, 0, 1000);
        if (color) record.edge_color = read_fixed_color(color);
        record.flags |= flag_if(true, LayeringFlag::Erodes) | flag_if(has_image, LayeringFlag::ErodesByImage) |
                        flag_if(!has_dissolve, LayeringFlag::ErodesByOpacity) |
                        flag_if(static_cast<bool>(color), LayeringFlag::HasEdgeColor);
        fields.refuse_unknown();
    }

    void read_light_maps(const Node& normals, const Node& six_way) {
        if (normals && six_way) normals.refuse("a sprite has a normal map or six-way maps, and not both");
        if (normals) add_over_own(normals, LayerUse::Normals);
        if (!six_way) return;
        Fields fields(six_way);
        const Node positive = fields["positive"];
        const Node negative = fields["negative"];
        fields.refuse_unknown();
        // With no texture, the first map's alpha is the sprite's.
        add_over_own(positive, LayerUse::PositiveLight).range.x = sprite_.texture ? 1 : 0;
        add_over_own(negative, LayerUse::NegativeLight);
    }

    void read_stop(const Node& node) {
        Fields fields(node);
        const Node grey = fields["grey"];
        RampStop stop;
        if (const Node color = fields["color"]) {
            const vec4 given = read_fixed_color(color);
            stop.color = vec3(given);
            stop.opacity = given.a;
        }
        read_into(fields["brightness"], stop.brightness, 0, 1000);
        if (const Node opacity = fields["opacity"]) stop.opacity *= static_cast<float>(opacity.number(0, 1));
        fields.refuse_unknown();
        stop.grey = static_cast<float>(grey.number(0, 16));
        if (!layering_.ramp.empty() && stop.grey < layering_.ramp.back().grey)
            grey.refuse("stops must be in order, and ", stop.grey, " comes after ", layering_.ramp.back().grey);
        layering_.ramp.push_back(stop);
    }

    void read_fresnel(const Node& node) {
        Fields fields(node);
        LayeringRecord& record = layering_.record;
        record.edge_on = 0;
        read_into(fields["center"], record.face_on, 0, 100);
        read_into(fields["edge"], record.edge_on, 0, 100);
        read_into(fields["falloff"], record.fresnel_power, 0.01, 100);
        fields.refuse_unknown();
    }

    const ImageSources& images_;
    const Sprite& sprite_;
    Layering layering_;
};

}  // namespace

void read_layering(Fields& fields, const ImageSources& images, Sprite& sprite) {
    sprite.layering = LayeringReader(images, sprite).read(fields);
    if (!sprite.layering) return;
    sprite.texture.reset();
    const Node& node = fields.object();
    for (const std::string_view key : {"distortion", "function"}) {
        if (node[key]) node[key].refuse("this cannot go with layers, erosion, a ramp or their like");
    }
    if (node["erosion"] && node["dissolveGlow"])
        node["dissolveGlow"].refuse(R"(with erosion, use its "edgeBrightness")");
    if (sprite.columns * sprite.rows > kMaxLayeredFrames)
        node["flipbook"].refuse("with layers, erosion, a ramp or their like, a flipbook can have at most ",
                                kMaxLayeredFrames, " frames");
}

}  // namespace brazier

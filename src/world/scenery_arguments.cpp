#include "world/scenery_arguments.h"

#include <functional>
#include <set>

#include "core/ranges.h"
#include "mesh/checks.h"
#include "mesh/rig_checks.h"

namespace brazier {
namespace {

void check_color(Color color, std::string_view name, double maximum = kBrightestTint) {
    for (const float level : {color.r, color.g, color.b}) checked_number(level, name, 0, maximum);
    checked_number(color.a, "an alpha", 0, 1);
}

void check_each(std::initializer_list<float> numbers, std::string_view name, double min, double max) {
    for (const float number : numbers) checked_number(number, name, min, max);
}

void check_flicker(const Flicker& flicker) {
    check_each({flicker.base, flicker.noise}, "a flicker's base or noise", 0, kStrongest);
    for (const Wave& wave : flicker.waves) {
        check_each({wave.amplitude, wave.phase}, "a wave's amplitude or phase", -kStrongest, kStrongest);
        checked_number(wave.speed, "a wave's speed", -kFastestWave, kFastestWave);
    }
}

void check_texture(const Texture& texture, std::string_view name) {
    if (texture.wrap_u > Wrap::Clamp || texture.wrap_v > Wrap::Clamp)
        fail(ErrorCode::BadArgument, "the wrapping of ", name, " is not known");
    if (!texture.image) return;
    const auto& [width, height, rgba] = *texture.image;
    if (rgba.empty() || rgba.size() / 4 != std::uint64_t{width} * height || rgba.size() % 4 != 0)
        fail(ErrorCode::BadArgument, name, " of ", width, "x", height, " cannot have ", rgba.size(), " bytes");
}

void check_stone(const Stone& stone) {
    check_each({stone.width, stone.height}, "a stone's width or height", kSmallestLength, kLongestLength);
    check_each({stone.joint, stone.bevel}, "a stone's joint or bevel", 0, kLongestLength);
    check_each({stone.bond, stone.bevel_shade, stone.grain}, "a stone's bond, bevel_shade or grain", 0, 1);
    for (const Color color : {stone.darkest, stone.lightest, stone.mortar}) check_color(color, "a stone's colour");
}

void check_rig(const Rig& rig) {
    // Each is named by its number even if it is the only one.
    const auto check_list = [](std::string_view what, std::size_t count,
                               const std::function<void(std::size_t)>& check) {
        for (std::size_t number = 0; number < count; ++number) check_item(what, number, 0, [&] { check(number); });
    };
    check_list("node", rig.nodes.size(), [&](std::size_t number) { check_rig_node(rig, number); });
    check_list("joint", rig.joints.size(), [&](std::size_t number) { check_rig_joint(rig, number); });
    std::set<std::string> names;
    check_list("clip", rig.clips.size(), [&](std::size_t number) {
        const Rig::Clip& clip = rig.clips[number];
        if (!names.insert(clip.name).second)
            fail(ErrorCode::BadArgument, "an earlier one is named ", in_quotes(clip.name), " too");
        check_list("channel", clip.channels.size(), [&](std::size_t at) { check_channel(rig, clip.channels[at]); });
    });
}

}  // namespace

SceneryOptions checked_options(const SceneryOptions& options) {
    checked_number(options.lights_per_cluster, "lights_per_cluster", 1, 1024);
    checked_number(options.shadow_size, "shadow_size", 64, 2560);
    return options;
}

void check_material(const MaterialData& data) {
    check_color(data.color, "a material's colour");
    check_color(data.emissive, "an emissive colour");
    check_each({data.roughness, data.metalness, data.cutoff}, "roughness, metalness or cutoff", 0, 1);
    checked_number(data.emissive_strength, "emissive_strength", 0, kStrongest);
    check_flicker(data.flicker);
    const auto [x, y, z] = data.emissive_facing;
    check_each({x, y, z}, "emissive_facing", -kLongestLength, kLongestLength);
    checked_number(data.emissive_from, "emissive_from", -1, 1);
    checked_number(data.emissive_to, "emissive_to", data.emissive_from, 1);
    check_each({data.uv_scale.x, data.uv_scale.y, data.uv_offset.x, data.uv_offset.y}, "uv_scale or uv_offset",
               -kLongestLength, kLongestLength);
    if (data.stone) check_stone(*data.stone);
    check_texture(data.color_map, "color_map");
    check_texture(data.emissive_map, "emissive_map");
    check_texture(data.metal_roughness_map, "metal_roughness_map");
    check_texture(data.normal_map, "normal_map");
    check_texture(data.occlusion_map, "occlusion_map");
    checked_number(data.occlusion_strength, "occlusion_strength", 0, 1);
}

void check_model(const Model& model) {
    if (model.parts.empty()) fail(ErrorCode::BadArgument, "the model has no parts");
    check_rig(model.rig);
    for (std::size_t number = 0; number < model.materials.size(); ++number)
        check_item("material", number, model.materials.size(), [&] { check_material(model.materials[number]); });
    for (std::size_t number = 0; number < model.parts.size(); ++number) {
        check_item("part", number, model.parts.size(), [&] {
            const Model::Part& part = model.parts[number];
            check_mesh(part.geometry);
            check_part_details(part);
            check_part_skin(model.rig, part);
            if (part.material >= model.materials.size())
                fail(ErrorCode::BadArgument, "its material is ", part.material, ", but the model has ",
                     model.materials.size());
        });
    }
}

void check_levels(std::span<const DetailLevel> levels) {
    if (levels.size() >= kMaxLevels)
        fail(ErrorCode::BadArgument, "a mesh can have at most ", kMaxLevels - 1, " coarser levels, not ",
             levels.size());
    for (std::size_t number = 0; number < levels.size(); ++number) {
        check_item("level", number, kMaxLevels, [&] {
            check_mesh(levels[number].mesh);
            checked_number(levels[number].below_pixels, "below_pixels", 0,
                           number > 0 ? levels[number - 1].below_pixels : kLongestLength);
        });
    }
}

void check_light(const LightData& data) {
    checked_position(data.position);
    check_color(data.color, "a light's colour");
    checked_number(data.intensity, "a light's intensity", 0, kStrongest);
    checked_number(data.range, "a light's range", kSmallestLength, kLongestLength);
    checked_number(data.size, "a light's size", 0, kLongestLength);
    check_flicker(data.flicker);
    if (data.angle == 0) return;
    checked_number(data.angle, "a spot light's angle", 0, kWidestCone);
    checked_number(data.penumbra, "a spot light's penumbra", 0, 1);
    checked_number(glm::length(to_glm(data.direction)), "the length of a spot light's direction", 1e-9, 1e9);
}

void check_environment(const Environment& environment) {
    const auto& [sun, sky, fog] = environment;
    checked_number(glm::length(to_glm(sun.direction)), "the length of the sun's direction", 1e-9, 1e9);
    checked_number(sun.shadow_distance, "shadow_distance", kSmallestLength, kLongestLength);
    for (const Color color : {sun.color, sky.color, sky.ground, fog.color})
        check_color(color, "a colour of the environment");
    check_each({sun.intensity, sky.intensity}, "the intensity of the sun or sky", 0, kStrongest);
    check_each({fog.density, fog.glow}, "the fog's density or glow", 0, kStrongest);
    checked_number(fog.height, "the fog's height", -kLongestLength, kLongestLength);
    checked_number(fog.thickness, "the fog's thickness", 0, kLongestLength);
}

std::array<std::optional<vec4>, kChannels> checked_channels(const std::optional<Vec3>& position,
                                                            const std::optional<Quat>& rotation,
                                                            const std::optional<Vec3>& scale,
                                                            const std::optional<Color>& tint) {
    std::array<std::optional<vec4>, kChannels> channels;
    if (position) channels[0] = vec4(checked_position(*position), 0);
    if (rotation) channels[1] = checked_rotation(*rotation);
    if (scale) {
        check_each({scale->x, scale->y, scale->z}, "a scale", -kLongestLength, kLongestLength);
        channels[2] = vec4(to_glm(*scale), 0);
    }
    if (tint) {
        check_color(*tint, "a tint");
        channels[3] = to_glm(*tint);
    }
    return channels;
}

Tracks checked_tracks(const TweenData& data, Tween tween, Ticks now) {
    const auto easing = Easing::named(data.easing);
    if (!easing) {
        const std::vector<std::string> names = Easing::names();
        fail(ErrorCode::BadArgument, "there is no easing ", in_quotes(data.easing), "; ",
             suggest(data.easing, std::vector<std::string_view>(names.begin(), names.end())));
    }
    const Track timing{
        .tween = tween,
        .start = now + to_ticks(checked_number(data.delay, "a tween's delay", -kLatestSeconds, kLatestSeconds)),
        .duration = to_ticks(
            checked_number(data.duration, "a tween's duration", data.pulse ? kQuickestPulse : 0, kLatestSeconds)),
        .easing = *easing,
        .relative = data.relative,
        .pulse = data.pulse};
    if (!data.position && !data.rotation && !data.scale && !data.tint)
        fail(ErrorCode::BadArgument, "a tween needs a position, rotation, scale or tint");

    const auto targets = checked_channels(data.position, data.rotation, data.scale, data.tint);
    Tracks tracks;
    for (std::uint32_t channel = 0; channel < kChannels; ++channel) {
        if (const auto& target = targets[channel]) tracks[channel].emplace(timing).target = *target;
    }
    return tracks;
}

void check_clip_options(const ClipOptions& options) {
    checked_number(options.time, "a clip's time", 0, kLatestSeconds);
    checked_number(options.speed, "a clip's speed", -kFastestClip, kFastestClip);
    checked_number(options.fade, "a clip's fade", 0, kLatestSeconds);
    checked_number(options.stagger, "a clip's stagger", 0, kLatestSeconds);
    checked_number(options.age, "a clip's age", 0, kLatestSeconds);
}

mat4 checked_offset(const JointOffset& offset) {
    check_each({offset.scale.x, offset.scale.y, offset.scale.z}, "a scale", -kLongestLength, kLongestLength);
    return compose_matrix(checked_position(offset.position), checked_rotation(offset.rotation), to_glm(offset.scale));
}

}  // namespace brazier

#include "subject.h"

#include <brazier/gltf.hpp>
#include <cmath>

namespace cli {

brazier::Vec3 place_of(const PlayArgs& args, std::size_t copy, double time) {
    // A sunflower's spiral: even over the disc, with no rows.
    constexpr double kGoldenAngle = 2.399963229728653;
    const auto number = static_cast<double>(copy);
    const double radius = args.spread * std::sqrt(number / args.copies);
    const brazier::Vec3 velocity = args.velocity.value_or(brazier::Vec3{});
    return {.x = static_cast<float>((radius * std::cos(number * kGoldenAngle)) + (velocity.x * time)),
            .y = static_cast<float>(velocity.y * time),
            .z = static_cast<float>((radius * std::sin(number * kGoldenAngle)) + (velocity.z * time))};
}

std::uint32_t seed_of(const PlayArgs& args, std::uint32_t copy) { return args.seed + (copy * 0x9e3779b9U); }

brazier::InputKind check_input(const PlayArgs& args) {
    const brazier::InputKind kind = brazier::kind_of(args.input, args.host);
    if (!args.clip.empty() && kind != brazier::InputKind::ModelFile)
        throw UsageError("--clip is for a model; in a scene, give an object a \"clip\"");
    if (kind == brazier::InputKind::EffectFile) {
        if (!args.camera_name.empty()) throw UsageError("an effect has no cameras by name; give --camera X,Y,Z");
        static_cast<void>(brazier::check_effect(args.input, args.host));
    } else {
        if (args.velocity || !args.settings.empty()) throw UsageError("--velocity and --set are for effects");
        static_cast<void>(
            brazier::check_scene(args.input, {.model_loader = brazier::gltf_loader(), .clip = args.clip}, args.host));
    }
    return kind;
}

}  // namespace cli

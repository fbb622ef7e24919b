#include "world/stand_ins.h"

#include <algorithm>
#include <set>

#include "core/text.h"

namespace brazier {
namespace {

using Kind = UserFunctions::Kind;

bool collides_with_depth(const Emitter& emitter) {
    return std::ranges::any_of(emitter.collision.colliders,
                               [](const Collider& collider) { return collider.record.kind == AffectorKind::Depth; });
}

/// The cause, if a motion of this name will not run and yet is not refused.
std::string_view why_motion_stands_in(std::string_view name, const UserFunctions& functions, bool on_cpu) {
    const bool in_wgsl = functions.has_wgsl(Kind::Motion, name);
    if (functions.has_callback(name)) return on_cpu || in_wgsl ? "" : "WebGPU runs no callback; give it in WGSL";
    const bool is_accepted = in_wgsl || functions.text().empty();
    return on_cpu && is_accepted ? "the CPU back end runs no WGSL; natively, use cpu.motions" : "";
}

/// Likewise, on the CPU back end.
std::string_view why_look_stands_in(std::string_view name, const RendererSlot& renderer) {
    const UserFunctions& functions = renderer.options().functions;
    if (renderer.has_target()) return functions.text().empty() ? "the world was given no WGSL" : "";
    return functions.text().empty() || functions.has_wgsl(Kind::Look, name) ? "a draw list has no WGSL of yours" : "";
}

}  // namespace

void apply_stand_ins(CompiledEffect& effect, const RendererSlot& renderer) {
    const RendererOptions& options = renderer.options();
    const bool on_cpu = renderer.backend() == Backend::Cpu;
    std::set<std::string> warnings;
    const auto note = [&](std::string& name, std::string_view result, std::string_view cause) {
        if (name.empty() || cause.empty()) return;
        warnings.insert(concat("the function ", in_quotes(name), result, ", since ", cause));
        if (on_cpu && options.functions.text().empty()) name.clear();
    };
    const auto check_look = [&](Sprite& sprite) {
        note(sprite.function, " leaves sprites their plain look", why_look_stands_in(sprite.function, renderer));
    };

    for (Emitter& emitter : effect.model.emitters) {
        std::string& motion = emitter.motion.function;
        note(motion, " adds nothing", why_motion_stands_in(motion, options.functions, on_cpu));
        if (!on_cpu) continue;
        check_look(emitter.sprite);
        if (emitter.trail) check_look(emitter.trail->sprite);
        if (!options.cpu.collide && collides_with_depth(emitter)) {
            warnings.insert(
                "particles pass through the depth buffer, which the CPU back end cannot read; natively, use "
                "cpu.collide");
        }
    }
    effect.info.warnings.insert(effect.info.warnings.end(), warnings.begin(), warnings.end());
}

}  // namespace brazier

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

}  // namespace

void apply_stand_ins(CompiledEffect& effect, const RendererSlot& renderer) {
    const RendererOptions& options = renderer.options();
    const UserFunctions& functions = options.functions;
    const bool on_cpu = renderer.backend() == Backend::Cpu;
    const bool forgets = on_cpu && functions.text().empty();
    std::set<std::string> warnings;

    const auto check_motion = [&](std::string& name) {
        if (name.empty()) return;
        const bool in_wgsl = functions.has_wgsl(Kind::Motion, name);
        const bool has_callback = functions.has_callback(name);
        if (on_cpu ? has_callback || !(in_wgsl || forgets) : in_wgsl || !has_callback) return;
        warnings.insert(concat("the motion function ", in_quotes(name), " adds nothing, since ",
                               on_cpu ? "the CPU back end runs no WGSL; give it a callback in cpu.motions"
                                      : "WebGPU runs no callback; give it in WGSL"));
        if (forgets) name.clear();
    };
    const auto check_look = [&](std::string& name) {
        if (name.empty() || !(forgets || (on_cpu && !renderer.has_target() && functions.has_wgsl(Kind::Look, name))))
            return;
        warnings.insert(
            concat("sprites of the function ", in_quotes(name), " have their plain look, since ",
                   renderer.has_target() ? "the world was given no WGSL" : "a draw list has no WGSL of yours"));
        if (forgets) name.clear();
    };

    for (Emitter& emitter : effect.model.emitters) {
        check_motion(emitter.motion.function);
        check_look(emitter.sprite.function);
        if (emitter.trail) check_look(emitter.trail->sprite.function);
        if (on_cpu && !options.cpu.collide && collides_with_depth(emitter)) {
            warnings.insert(
                "particles pass through the depth buffer, which the CPU back end cannot read; give it cpu.collide");
        }
    }
    effect.info.warnings.insert(effect.info.warnings.end(), warnings.begin(), warnings.end());
}

}  // namespace brazier

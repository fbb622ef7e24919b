#include "formats/scene/limits.h"

#include "core/ranges.h"
#include "core/text.h"
#include "mesh/checks.h"

namespace brazier::scene {
namespace {

constexpr double kMaxDrawnTriangles = 0x1p28;
constexpr double kMaxStreams = 0x1p18;
constexpr double kMaxTargets = 0x1p23, kMaxTargetsEachSecond = 0x1p21;

void check_limit(double amount, double max, std::string_view what) {
    if (amount > max)
        fail(ErrorCode::BadFile, "the scene has ", std::ceil(amount), " ", what, ", and the most is ",
             static_cast<std::uint64_t>(max));
}

struct MeshSize {
    double triangles = 12;  ///< Of its largest level. The default is a floor's own box.
    bool transparent = false;
};

MeshSize size_of(const SceneMesh& mesh) {
    MeshSize size{.triangles = static_cast<double>(triangles_in(mesh.geometry))};
    for (const auto& [level, pixels] : mesh.levels)
        size.triangles = std::max(size.triangles, static_cast<double>(triangles_in(level)));
    if (!mesh.model) return size;
    for (const Model::Part& part : mesh.model->parts) {
        size.triangles += static_cast<double>(triangles_in(part.geometry));
        size.transparent |= mesh.model->materials[part.material].transparent;
    }
    return size;
}

void check_triangles(const SceneModel& model) {
    std::vector<MeshSize> sizes(1);
    for (const SceneMesh& mesh : model.meshes) sizes.push_back(size_of(mesh));
    double all = 0;
    double blended = 0;
    const auto add = [&](Mesh mesh, Material material, double count) {
        const MeshSize& size = sizes[mesh.id];
        all += count * size.triangles;
        if (material ? model.materials[material.id - 1].transparent : size.transparent)
            blended += count * size.triangles;
    };
    for (const InstanceData& instance : model.instances) add(instance.mesh, instance.material, 1);
    for (const auto& [name, floor] : model.floors) add(floor.mesh, floor.material, 1.0 * floor.columns * floor.rows);
    check_limit(all, kMaxDrawnTriangles, "triangles in all its instances");
    check_limit(blended, kMaxBlendedTriangles, "triangles in its transparent instances");
}

void check_plays(const SceneModel& model) {
    double plays = 0;
    double streams = 0;
    const auto add = [&](std::size_t place, Ticks every) {
        const CompiledEffect& effect = model.effects[place].compiled;
        const double at_once = 1 + (every > 0 ? std::floor(effect.info.duration.value_or(0) / to_seconds(every)) : 0);
        plays += at_once;
        streams += at_once * static_cast<double>(effect.streams.size());
    };
    for (const ScenePlay& play : model.plays) add(play.effect, 0);
    for (const SceneAction& action : model.actions) {
        if (action.kind == SceneAction::Kind::Spawn) add(action.play.effect, action.every);
        for (const auto& [name, floor] : model.floors) {
            if (action.kind == SceneAction::Kind::Shake && floor.dust && name == action.target)
                add(floor.dust.id - 1, action.every);
        }
    }
    check_limit(plays, kMaxPlays, "effects playing at once");
    check_limit(streams, kMaxStreams, "rates, bursts and trails playing at once");
}

void check_actions(const SceneModel& model) {
    double targets = 0;
    double each_second = 0;
    for (const SceneAction& action : model.actions) {
        targets += action.touched;
        if (action.every > 0) each_second += action.touched / to_seconds(action.every);
    }
    check_limit(targets, kMaxTargets, "targets in all its actions");
    check_limit(each_second, kMaxTargetsEachSecond, "targets of actions each second");
}

}  // namespace

void check_limits(const SceneModel& model) {
    check_triangles(model);
    check_plays(model);
    check_actions(model);
}

}  // namespace brazier::scene

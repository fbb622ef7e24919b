// The walk over a three.js object tree.
#include "formats/quarks/import.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <ranges>
#include <set>

#include "formats/effect/effect_reader.h"
#include "formats/quarks/timeline.h"

namespace brazier {
namespace quarks {
namespace {

/// A duration of 0 occurs, and three.quarks emits for one step then.
constexpr double kMinDuration = 1 / kFramesPerSecond;

glm::mat4 local_matrix(const Node& node) {
    glm::mat4 matrix(1);
    if (const Node numbers = node["matrix"]) {
        int at = 0;
        for (const Node& number : numbers.list(16, 16)) {
            matrix[at / 4][at % 4] = static_cast<float>(number.number());
            ++at;
        }
        return matrix;
    }
    const vec3 angles = read_vector(node["rotation"], vec3(0));
    quat rotation = glm::angleAxis(angles.x, vec3(1, 0, 0)) * glm::angleAxis(angles.y, vec3(0, 1, 0)) *
                    glm::angleAxis(angles.z, vec3(0, 0, 1));
    if (const Node given = node["quaternion"])
        rotation = quat(static_cast<float>(given.list(4, 4)[3].number()), read_vector(given, {}));
    matrix = glm::mat4_cast(rotation);
    const vec3 scale = read_vector(node["scale"], vec3(1));
    for (int axis = 0; axis < 3; ++axis) matrix[axis] *= scale[axis];
    matrix[3] = vec4(read_vector(node["position"], vec3(0)), 1);
    return matrix;
}

/// Writes the emitter's position and rotation, and returns its scale. Any shear is lost.
vec3 place(Json& emitter, const glm::mat4& matrix) {
    const mat3 axes(matrix);
    vec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    if (glm::dot(axes[0], glm::cross(axes[1], axes[2])) < 0) scale.x = -scale.x;
    const bool flattened = scale.x * scale.y * scale.z == 0;
    const mat3 turn = flattened ? mat3(1) : mat3(axes[0] / scale.x, axes[1] / scale.y, axes[2] / scale.z);
    const auto [x, y, z] = to_y_up(turn[0], turn[1], turn[2]);
    const quat rotation = glm::normalize(glm::quat_cast(mat3(x, y, z)));
    emitter["position"] = list_of(matrix[3]);
    emitter["rotation"] =
        Json::list({as_float(rotation.x), as_float(rotation.y), as_float(rotation.z), as_float(rotation.w)});
    return glm::distance(scale, vec3(1)) < 1e-5F ? vec3(1) : scale;
}

/// Its clock may stay a rounding short of a life of whole steps, and the particle then lasts one more.
Json life_of(SystemImport& to) {
    Json life = plus(value(to, to.system["startLife"]), to.lags ? 1 / kFramesPerSecond : 0);
    if (!life.is_number()) return life;
    const double seconds = mean(to.system["startLife"]);
    const bool lasts_longer = steps_before(seconds) - (seconds * kFramesPerSecond) > 0.999;
    return lasts_longer ? plus(life, 5e-5) : life;
}

class Importer {
public:
    Importer(const Node& root, ImageCache& images) : assets_(root, images) {
        find_sub_emitters(root["object"]);
        std::vector<Clip> clips;
        visit(root["object"], glm::mat4(1), clips);
        if (systems_.empty()) root["object"].refuse("this three.js file holds no ParticleEmitter");
    }

    QuarksImport finish(Layout layout) {
        translate_sub_emitters(systems_, by_uuid_);
        add_restarts();
        Json emitters = Json::list();
        for (SystemImport& system : systems_) {
            const std::string name = system.emitter["name"].text();
            for (const std::string& warning : system.warnings)
                warnings_.push_back(concat("emitter ", emitters.items().size(),
                                           name.empty() ? "" : " " + in_quotes(name), ": ", warning));
            emitters.push_back(std::move(system.emitter));
        }
        Json effect = {{"format", kEffectFormat},
                       {"version", kEffectVersion},
                       {"colorSpace", "display"},
                       {"emitters", std::move(emitters)}};
        if (!assets_.adopted_images().members().empty()) effect["images"] = assets_.adopted_images();
        return {.effect_text = layout == Layout::Readable ? effect.pretty() : effect.compact(),
                .warnings = std::move(warnings_)};
    }

private:
    void find_sub_emitters(const Node& node) {
        for (const Node& behavior : node["ps"]["behaviors"].list_or_none(kMaxBehaviors)) {
            const Node uuid = behavior["subParticleSystem"];
            if (uuid.is_text()) sub_emitters_.emplace(uuid.text(), met_.contains(uuid.text()));
        }
        met_.insert(node["uuid"].text_or(""));
        for (const Node& child : node["children"].list_or_none()) find_sub_emitters(child);
    }

    void visit(const Node& node, const glm::mat4& parent, std::vector<Clip>& clips) {
        const auto inherited = std::ssize(clips);
        const glm::mat4 local = local_matrix(node);
        const glm::mat4 matrix = parent * local;
        if (!finite(matrix * vec4(1))) node.refuse("this node's transform is too large");
        for (const Node& entry : node["animationData"].list_or_none())
            (entry["type"].text() == "ps" ? starts_ : clips_)[entry["targetUUID"].text_or("")].push_back(entry);
        for (const Node& entry : clips_[node["uuid"].text_or("")]) {
            if (clips.size() == kMaxClips) entry.refuse("at most ", kMaxClips, " clips can move one object");
            clips.push_back({.entry = entry, .to_world = mat3(parent), .rest = vec3(local[3])});
        }
        if (node["type"].text_or("") == "ParticleEmitter") add_emitter(node, matrix, clips);
        for (const Node& child : node["children"].list_or_none()) visit(child, matrix, clips);
        clips.erase(clips.begin() + inherited, clips.end());
    }

    /// Each start after an emitter's first is a copy of it, after all the file's own.
    void add_restarts() {
        for (const auto& [uuid, number] : by_uuid_) {
            for (const Node& entry : starts_[uuid] | std::views::drop(1)) {
                if (systems_.size() == kMaxEmitters)
                    entry.refuse("a file can have at most ", kMaxEmitters, " emitters");
                systems_[number].pay_for(systems_[number].emitter);
                SystemImport copy = systems_[number];
                copy.warnings.clear();
                copy.emitter["emit"].erase("standalone");
                if (copy.only_triggered) continue;
                schedule(copy, entry);
                systems_.push_back(std::move(copy));
            }
        }
    }

    void add_emitter(const Node& node, const glm::mat4& matrix, const std::vector<Clip>& clips) {
        if (systems_.size() == kMaxEmitters) node.refuse("a file can have at most ", kMaxEmitters, " emitters");
        const Node system = node["ps"];
        if (!system.is_object()) system.refuse("a ParticleEmitter must have an object here");
        SystemImport to{.system = system, .assets = assets_, .matrix = matrix};
        to.only_triggered = system["onlyUsedByOther"].boolean_or(false);
        if (const Node mode = system["renderMode"]) to.mode = static_cast<Mode>(mode.integer(0, 5));
        to.pinned = to.mode == Mode::Trail && system["rendererEmitterSettings"]["followLocalOrigin"].boolean_or(false);
        to.world_space = system["worldSpace"].boolean_or(false) && !to.pinned;
        to.duration = std::max(system["duration"].number_or(1), kMinDuration);
        to.emitter["name"] = node["name"].name();
        // A sub-emitter's frame is its parent particle's.
        const bool emits_at_rest =
            !system["emissionBursts"].list_or_none(kMaxBursts).empty() || mean(system["emissionOverTime"]) > 0;
        const auto as_child = sub_emitters_.find(node["uuid"].text_or(""));
        if (to.only_triggered || (!emits_at_rest && as_child != sub_emitters_.end())) {
            to.lags = as_child != sub_emitters_.end() && as_child->second;
            to.matrix = glm::mat4(1);
            to.matrix[3] = matrix[3];
        }
        to.scale = place(to.emitter, to.matrix);
        to.emitter["space"] = to.world_space ? "world" : "local";
        for (const std::string_view required : {"startLife", "startSpeed", "startSize", "startColor", "shape"}) {
            if (!system[required]) system[required].refuse("this is missing, and three.quarks needs it too");
        }
        to.emitter["life"] = life_of(to);
        to.emitter["stepped"] = true;

        Json speed = to.pinned ? Json(0) : value(to, system["startSpeed"], "born");
        if (!speed.is_number()) speed = to.name("speed", speed);
        translate_emission(to);
        translate_shape(to, speed);
        translate_behaviors(to, speed);
        translate_sprite(to);
        if (!node["visible"].boolean_or(true)) {
            to.emitter["sprite"] = false;
            to.emitter.erase("trail");
        }
        if (const auto& starts = starts_[node["uuid"].text_or("")]; !starts.empty()) schedule(to, starts.front());
        for (const Clip& clip : clips) follow(to, clip);

        by_uuid_.emplace(node["uuid"].text_or(""), systems_.size());
        systems_.push_back(std::move(to));
    }

    Assets assets_;
    std::map<std::string_view, std::vector<Node>> starts_, clips_;  ///< Timeline entries, by their target.
    std::set<std::string_view> met_;
    std::map<std::string_view, bool> sub_emitters_;  ///< Whether each comes before its first parent.
    std::vector<SystemImport> systems_;
    std::map<std::string_view, std::size_t> by_uuid_;
    std::vector<std::string> warnings_;
};

}  // namespace
}  // namespace quarks

QuarksImport import_quarks(Document& document, ImageCache& images, Layout layout) {
    document.detect_typos();
    QuarksImport import = quarks::Importer(document.root(), images).finish(layout);
    for (std::string& typo : document.typo_warnings()) import.warnings.push_back(std::move(typo));
    return import;
}

}  // namespace brazier

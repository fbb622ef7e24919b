// The walk over a three.js object tree.
#include "io/quarks/import.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <set>

#include "io/effect_reader.h"
#include "io/quarks/translation.h"

namespace brazier {
namespace quarks {
namespace {

/// A duration of 0 occurs, and three.quarks emits for one step then.
constexpr double kShortestDuration = 1 / kFramesPerSecond;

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
vec3 place(Out& emitter, const glm::mat4& matrix) {
    const mat3 axes(matrix);
    vec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    if (glm::dot(axes[0], glm::cross(axes[1], axes[2])) < 0) scale.x = -scale.x;
    const bool flattened = scale.x * scale.y * scale.z == 0;
    const mat3 turn = flattened ? mat3(1) : mat3(axes[0] / scale.x, axes[1] / scale.y, axes[2] / scale.z);
    const auto [x, y, z] = upright(turn[0], turn[1], turn[2]);
    const quat rotation = glm::normalize(glm::quat_cast(mat3(x, y, z)));
    emitter["position"] = list_of(matrix[3]);
    emitter["rotation"] = Out::array({tidy(rotation.x), tidy(rotation.y), tidy(rotation.z), tidy(rotation.w)});
    return glm::distance(scale, vec3(1)) < 1e-5F ? vec3(1) : scale;
}

/// Whether an emitter is at or under the node `uuid`, which is at or under `node`.
bool holds_emitter(const Node& node, std::string_view uuid, bool within = false) {
    within = within || node["uuid"].text_or("") == uuid;
    return (within && node["type"].text_or("") == "ParticleEmitter") ||
           std::ranges::any_of(node["children"].list_or_none(),
                               [&](const Node& child) { return holds_emitter(child, uuid, within); });
}

class Importer {
public:
    Importer(const Node& root, ImageCache& images) : assets_(root, images) {
        find_sub_emitters(root["object"]);
        visit(root["object"], glm::mat4(1));
        if (systems_.empty()) root["object"].refuse("this three.js file holds no ParticleEmitter");
    }

    QuarksImport finish() {
        translate_sub_emitters(systems_, by_uuid_);
        Out emitters = Out::array();
        for (Translation& system : systems_) {
            const std::string name = system.emitter["name"];
            for (const std::string& loss : system.losses)
                warnings_.push_back(
                    concat("emitter ", emitters.size(), name.empty() ? "" : " " + in_quotes(name), ": ", loss));
            emitters.push_back(std::move(system.emitter));
        }
        Out effect = {{"format", kEffectFormat},
                      {"version", kEffectVersion},
                      {"colorSpace", "display"},
                      {"emitters", std::move(emitters)}};
        if (!assets_.adopted_images().empty()) effect["images"] = assets_.adopted_images();
        return {.effect_text = laid_out(effect), .warnings = std::move(warnings_)};
    }

private:
    void find_sub_emitters(const Node& node) {
        for (const Node& behavior : node["ps"]["behaviors"].list_or_none()) {
            if (const Node uuid = behavior["subParticleSystem"]; uuid.is_text()) sub_emitters_.insert(uuid.text());
        }
        for (const Node& child : node["children"].list_or_none()) find_sub_emitters(child);
    }

    void visit(const Node& node, const glm::mat4& parent) {
        const glm::mat4 matrix = parent * local_matrix(node);
        if (!finite(matrix * vec4(1))) node.refuse("this node's transform is too large");
        for (const Node& entry : node["animationData"].list_or_none()) {
            if (entry["type"].text() == "ps") {
                if (!timeline_.emplace(entry["targetUUID"].text(), entry).second)
                    warnings_.emplace_back("the prefab's timeline restarts an emitter, which plays only once");
            } else if (holds_emitter(node, entry["targetUUID"].text_or(""))) {
                warnings_.emplace_back("the prefab's keyframe animation is not supported, and is left out");
            }
        }
        if (node["type"].text_or("") == "ParticleEmitter") add_emitter(node, matrix);
        for (const Node& child : node["children"].list_or_none()) visit(child, matrix);
    }

    void add_emitter(const Node& node, const glm::mat4& matrix) {
        if (systems_.size() == kMostEmitters) node.refuse("a file can have at most ", kMostEmitters, " emitters");
        const Node system = node["ps"];
        if (!system.is_object()) system.refuse("a ParticleEmitter must have an object here");
        Translation to{.system = system, .assets = assets_, .matrix = matrix};
        to.only_triggered = system["onlyUsedByOther"].boolean_or(false);
        if (const Node mode = system["renderMode"]) to.mode = static_cast<Mode>(mode.integer(0, 5));
        to.world_space = system["worldSpace"].boolean_or(false);
        to.duration = std::max(system["duration"].number_or(1), kShortestDuration);
        to.emitter["name"] = node["name"].text_or("");
        // A sub-emitter's frame is its parent particle's.
        const bool emits_at_rest =
            mean(system["emissionOverTime"]) > 0 || !system["emissionBursts"].list_or_none().empty();
        if (to.only_triggered || (!emits_at_rest && sub_emitters_.contains(node["uuid"].text_or("")))) {
            to.matrix = glm::mat4(1);
            to.matrix[3] = matrix[3];
        }
        to.scale = place(to.emitter, to.matrix);
        to.emitter["space"] = to.world_space ? "world" : "local";
        for (const std::string_view required : {"startLife", "startSpeed", "startSize", "startColor", "shape"}) {
            if (!system[required]) system[required].refuse("this is missing, and three.quarks needs it too");
        }
        to.emitter["life"] = value(to, system["startLife"]);

        Out speed = value(to, system["startSpeed"], "born");
        if (!speed.is_number()) speed = to.name("speed", speed);
        translate_emission(to);
        translate_shape(to, speed);
        to.emitter["motion"]["headStart"] = tidy(1 / kFramesPerSecond);  // It moves in the step that gives it birth.
        translate_behaviors(to, speed);
        translate_sprite(to);
        if (!node["visible"].boolean_or(true)) {
            to.emitter["sprite"] = false;
            to.emitter.erase("trail");
        }
        if (const auto entry = timeline_.find(node["uuid"].text_or("")); entry != timeline_.end()) {
            to.emitter["emit"]["delay"] = tidy(entry->second["startTime"].number_or(0));
            if (const Node duration = entry->second["duration"]) to.emitter["emit"]["until"] = tidy(duration.number());
        }

        by_uuid_.emplace(node["uuid"].text_or(""), systems_.size());
        systems_.push_back(std::move(to));
    }

    Assets assets_;
    std::map<std::string_view, Node> timeline_;
    std::set<std::string_view> sub_emitters_;
    std::vector<Translation> systems_;
    std::map<std::string_view, std::size_t> by_uuid_;
    std::vector<std::string> warnings_;
};

}  // namespace
}  // namespace quarks

QuarksImport import_quarks(const Node& root, ImageCache& images) { return quarks::Importer(root, images).finish(); }

}  // namespace brazier

// Makes the copies of a scene's objects.
#include "core/hash.h"
#include "core/ranges.h"
#include "formats/scene/limits.h"
#include "formats/scene/objects.h"

namespace brazier::scene {
namespace {

/// Each has a mesh and a draw of its own.
constexpr std::size_t kMaxFloors = 256;
constexpr std::size_t kMaxNamesGiven = 1U << 23U;

struct Frame {
    vec3 position{0};
    vec4 rotation{0, 0, 0, 1};
    vec3 scale{1};
};

template <class Visit>
void for_each_offset(const Lattice& lattice, vec3 center, Visit visit) {
    const auto [across, up, deep] = lattice.count;
    const vec3 middle = (vec3(across, up, deep) - 1.0F) / 2.0F;
    for (std::uint32_t copy = 0; copy < across * up * deep; ++copy) {
        const glm::uvec3 place(copy % across, copy / across % up, copy / across / up);
        visit(center + (lattice.steps * (vec3(place) - middle)));
    }
}

class Layout {
public:
    Layout(std::vector<Group>& groups, SceneModel& model) : groups_(groups), model_(model) {}

    void place_group(Group& group, const Frame& parent) {
        for (Object& object : group.objects) {
            const std::size_t first = model_.instances.size();
            const auto place = [&](vec3 position) {
                place_copy(object, {.position = parent.position + rotate(parent.rotation, parent.scale * position),
                                    .rotation = compose(parent.rotation, to_glm(object.rotation)),
                                    .scale = parent.scale * to_glm(object.scale)});
            };
            for (const Vec3 offset : object.at) {
                for_each_offset(object.grid, to_glm(object.position) + to_glm(offset),
                                [&](vec3 center) { for_each_offset(object.row, center, place); });
            }
            if (object.name.empty() || first == model_.instances.size()) continue;
            if (object.members == nullptr) {
                object.members = &model_.named[object.name];
                if (std::holds_alternative<GroupObject>(object.what)) model_.group_names.insert(object.name);
            }
            names_given_ += model_.instances.size() - first;
            if (names_given_ > kMaxNamesGiven)
                fail(ErrorCode::BadFile, "instances and their groups have more than ", kMaxNamesGiven, " names in all");
            for (std::size_t number = first; number < model_.instances.size(); ++number)
                object.members->push_back(static_cast<std::uint32_t>(number));
        }
    }

private:
    LightData& add_light(LightData data, const Frame& frame) {
        if (model_.lights.size() == kMaxLights) fail(ErrorCode::BadFile, "there are more than ", kMaxLights, " lights");
        data.position = to_public(frame.position + rotate(frame.rotation, frame.scale * to_glm(data.position)));
        const vec3 direction = rotate(frame.rotation, frame.scale * to_glm(data.direction));
        if (std::isnormal(glm::dot(direction, direction))) data.direction = to_public(glm::normalize(direction));
        return model_.lights.emplace_back(data);
    }

    void place_own_lights(const SceneMesh& mesh, const Frame& frame) {
        if (!mesh.lights || !mesh.model) return;
        for (const LightData& own : mesh.model->lights) checked_position(add_light(own, frame).position);
    }

    void place_copy(Object& object, const Frame& frame) {
        if (largest(glm::abs(frame.scale)) > kLongestLength || largest(glm::abs(frame.position)) > Node::kLargest)
            fail(ErrorCode::BadFile, "an object is too large or too far out, once its groups are applied");
        const std::uint32_t copy = object.copies_made++;
        const Vec3 position = to_public(frame.position);
        if (const auto* mesh = std::get_if<MeshObject>(&object.what)) {
            InstanceData& instance = model_.instances.emplace_back(mesh->data);
            instance.position = position;
            instance.rotation = to_quat(frame.rotation);
            instance.scale = to_public(frame.scale);
            if (!mesh->tints.empty()) instance.tint = mesh->tints[copy % mesh->tints.size()];
            if (mesh->numbered) instance.user_id += copy;
            if (mesh->clip)
                model_.clips[*mesh->clip].instances.push_back(static_cast<std::uint32_t>(model_.instances.size() - 1));
            place_own_lights(model_.meshes[instance.mesh.id - 1], frame);
        } else if (const auto* light = std::get_if<LightObject>(&object.what)) {
            LightData& data = add_light(light->data, frame);
            data.range = std::lerp(data.range, light->longest_range, unit_random(copy, 0));
        } else if (const auto* effect = std::get_if<ScenePlay>(&object.what)) {
            if (model_.plays.size() == kMaxPlays)
                fail(ErrorCode::BadFile, "there are more than ", kMaxPlays, " effects");
            ScenePlay& play = model_.plays.emplace_back(*effect);
            play.position = position;
            play.rotation = to_quat(frame.rotation);
            play.scale = to_public(frame.scale);
        } else if (const auto* floor = std::get_if<TileFloorOptions>(&object.what)) {
            if (frame.scale != vec3(1) || std::abs(frame.rotation.w) < 1 - 1e-6F)
                fail(ErrorCode::BadFile, "a floor cannot be in a group that is turned or scaled");
            if (model_.floors.size() == kMaxFloors)
                fail(ErrorCode::BadFile, "there are more than ", kMaxFloors, " floors");
            model_.floors.push_back({.name = object.name, .options = *floor});
            model_.floors.back().options.center = position;
        } else {
            place_group(groups_[std::get<GroupObject>(object.what).group], frame);
        }
    }

    std::vector<Group>& groups_;
    SceneModel& model_;
    std::size_t names_given_ = 0;
};

}  // namespace

void lay_out(std::vector<Group>& groups, vec3 origin, SceneModel& model) {
    model.instances.reserve(static_cast<std::size_t>(groups.back().instances));
    Layout(groups, model).place_group(groups.back(), {.position = origin});
}

}  // namespace brazier::scene

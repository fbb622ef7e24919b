#include "formats/scene/dependencies.h"

namespace brazier::scene {

Dependencies dependencies_of(const JsonValue& root) {
    Dependencies dependencies;
    for (const JsonMember& mesh : root["meshes"].members()) dependencies.add(FileRole::ModelFile, mesh.value["file"]);
    for (const JsonMember& material : root["materials"].members()) {
        for (const char* key : {"colorMap", "emissiveMap", "metalRoughnessMap", "normalMap", "occlusionMap"}) {
            const JsonValue& map = material.value[key];
            dependencies.add(FileRole::ImageFile, map["image"] ? map["image"] : map);
        }
    }
    const auto add_effects = [&dependencies](const JsonValue& objects) {
        for (const JsonValue& object : objects.items()) {
            dependencies.add(FileRole::EffectFile, object["effect"]);
            dependencies.add(FileRole::EffectFile, object["floor"]["dust"]);
        }
    };
    for (const JsonMember& group : root["groups"].members()) add_effects(group.value);
    add_effects(root["objects"]);
    for (const JsonValue& action : root["actions"].items())
        dependencies.add(FileRole::EffectFile, action["play"]["effect"]);
    return dependencies;
}

}  // namespace brazier::scene

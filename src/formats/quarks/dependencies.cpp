#include "formats/quarks/dependencies.h"

namespace brazier::quarks {
namespace {

using Uuids = std::set<std::string_view>;

void add_uuid(Uuids& uuids, const JsonValue& uuid) {
    if (uuid.is<std::string>()) uuids.insert(uuid.text());
}

void find_systems(const JsonValue& node, std::vector<const JsonValue*>& systems) {
    if (node["type"].text() == "ParticleEmitter") systems.push_back(&node["ps"]);
    for (const JsonValue& child : node["children"].items()) find_systems(child, systems);
}

/// Calls `visit` with the first asset that has each of `wanted`, and leaves there only those that none has.
template <class Visit>
void take_assets(const JsonValue& table, Uuids& wanted, const Visit& visit) {
    for (const JsonValue& asset : table.items()) {
        if (wanted.erase(asset["uuid"].text()) > 0) visit(asset);
    }
}

}  // namespace

Dependencies dependencies_of(const JsonValue& root) {
    std::vector<const JsonValue*> systems;
    find_systems(root["object"], systems);

    Uuids materials;
    Uuids textures;
    for (const JsonValue* system : systems) add_uuid(materials, (*system)["material"]);
    take_assets(root["materials"], materials, [&](const JsonValue& material) { add_uuid(textures, material["map"]); });
    for (const JsonValue* system : systems) {
        // Older files have no material, and name the texture in the system itself.
        const JsonValue& material = (*system)["material"];
        if (!material.is<std::string>() || materials.contains(material.text()))
            add_uuid(textures, (*system)["texture"]);
    }

    Uuids images;
    Dependencies dependencies;
    take_assets(root["textures"], textures, [&](const JsonValue& texture) { add_uuid(images, texture["image"]); });
    take_assets(root["images"], images, [&](const JsonValue& image) {
        dependencies.add(FileRole::ImageFile, image["url"], Dependencies::Spelling::PercentEncoded);
    });
    return dependencies;
}

}  // namespace brazier::quarks

#include "formats/quarks/dependencies.h"

#include <ranges>

#include "formats/quarks/javascript/coercion.h"
#include "formats/quarks/props.h"

namespace brazier::quarks {
namespace {

using Uuids = std::set<std::string>;

void add_uuid(Uuids& uuids, const JsonValue& uuid) {
    if (std::string key = uuid_of(uuid); !key.empty()) uuids.insert(std::move(key));
}

/// Lists what has a material: each particle system, and each prop that shows.
void find_drawn(const JsonValue& node, bool parent_shows, std::vector<const JsonValue*>& drawn) {
    const JsonValue* visible = node.find("visible");
    const bool shows = parent_shows && (visible == nullptr || is_truthy(*visible));
    if (node["type"].text() == "ParticleEmitter") drawn.push_back(&node["ps"]);
    if (is_prop_type(node["type"].text()) && shows) drawn.push_back(&node);
    for (const JsonValue& child : node["children"].items()) find_drawn(child, shows, drawn);
}

const JsonValue& material_of(const JsonValue& drawn) {
    const JsonValue& material = drawn["material"];
    return material.items().empty() ? material : material.items().front();
}

/// Calls `visit` with the first asset that has each of `wanted`, and leaves there only those that none has.
template <class List, class Visit>
void take_assets(const List& assets, Uuids& wanted, const Visit& visit) {
    for (const JsonValue& asset : assets) {
        if (wanted.erase(uuid_of(asset["uuid"])) > 0) visit(asset);
    }
}

}  // namespace

Dependencies dependencies_of(const JsonValue& root) {
    std::vector<const JsonValue*> drawn;
    find_drawn(root["object"], true, drawn);

    Uuids materials;
    Uuids textures;
    for (const JsonValue* system : drawn) add_uuid(materials, material_of(*system));
    take_assets(root["materials"].items(), materials,
                [&](const JsonValue& material) { add_uuid(textures, material["map"]); });
    for (const JsonValue* system : drawn) {
        // Older files have no material, and name the texture in the system itself.
        const std::string material = uuid_of(material_of(*system));
        if (material.empty() || materials.contains(material)) add_uuid(textures, (*system)["texture"]);
    }

    // Of two textures or images with one uuid, the last counts.
    const auto from_last = [&root](std::string_view table) { return std::views::reverse(root[table].items()); };
    Uuids images;
    Dependencies dependencies;
    take_assets(from_last("textures"), textures, [&](const JsonValue& texture) { add_uuid(images, texture["image"]); });
    take_assets(from_last("images"), images, [&](const JsonValue& image) {
        dependencies.add(FileRole::ImageFile, image["url"], Dependencies::Spelling::PercentEncoded);
    });
    return dependencies;
}

}  // namespace brazier::quarks

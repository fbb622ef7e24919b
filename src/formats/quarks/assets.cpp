#include "formats/quarks/assets.h"

#include "formats/quarks/data_texture.h"
#include "formats/quarks/javascript/coercion.h"
#include "io/files/paths.h"

namespace brazier::quarks {

Assets::Assets(const Node& root, ImageCache& images) : images_(images) {
    constexpr std::array kKeys = {"geometries", "shapes", "materials", "textures", "images", "animations"};
    for (std::size_t number = 0; number < kKeys.size(); ++number) {
        const auto table = static_cast<Table>(number);
        for (const Node& asset : root[kKeys[number]].list_or_none()) {
            // Of two with one uuid, three.js keeps the first material, and the last of any other kind.
            const auto [place, is_new] = by_uuid_.emplace(std::pair(table, uuid_of(asset["uuid"])), asset);
            if (!is_new && table != Table::Materials) place->second = asset;
        }
    }
}

std::optional<Node> Assets::find(Table table, const Node& uuid) const {
    const std::string key = uuid_of(uuid);
    const auto asset = key.empty() ? by_uuid_.end() : by_uuid_.find({table, key});
    return asset == by_uuid_.end() ? std::nullopt : std::optional(asset->second);
}

std::string Assets::adopt_image(const Node& image) {
    if (const auto known = names_.find(image.path()); known != names_.end()) return known->second;
    const Node source = image["url"];
    std::string url;
    if (source.is_object() && source["data"]) {
        Image pixels = read_data_texture(source);
        url = data_url_of(pixels);
        images_.put(url, std::move(pixels));
    } else {
        if (!source.is_text()) throw MissingFile("the file does not hold it");
        url = source.text();
        if (url.ends_with(',')) throw MissingFile("it is empty");
        const bool is_file = !url.starts_with("data:");
        if (is_file) url = unescaped(url);
        static_cast<void>(images_.get(url));
        if (is_file) return url;
    }
    const std::string name = concat("image", names_.size() + 1);
    adopted_[name] = std::move(url);
    return names_[image.path()] = name;
}

std::string_view noun_for(Table table) {
    constexpr std::array kNouns = {"geometry", "shape", "material", "texture", "image", "clip"};
    return kNouns[static_cast<std::size_t>(table)];
}

}  // namespace brazier::quarks

#include "formats/quarks/assets.h"

#include "io/files/paths.h"

namespace brazier::quarks {

Assets::Assets(const Node& root, ImageCache& images) : images_(images) {
    for (const std::string_view table : {"geometries", "materials", "textures", "images", "animations"}) {
        for (const Node& asset : root[table].list_or_none())
            by_uuid_.emplace(std::pair(table, asset["uuid"].text_or("")), asset);
    }
}

std::optional<Node> Assets::find(std::string_view table, const Node& uuid) const {
    const auto asset = uuid.is_text() ? by_uuid_.find({table, uuid.text()}) : by_uuid_.end();
    return asset == by_uuid_.end() ? std::nullopt : std::optional(asset->second);
}

std::string Assets::adopt_image(const Node& texture) {
    const auto image = find("images", texture["image"]);
    if (!image || !(*image)["url"].is_text()) throw MissingFile("the file does not hold it");
    const std::string_view url = (*image)["url"].text();
    if (url.ends_with(',')) throw MissingFile("it is empty");
    if (const auto known = names_.find(url); known != names_.end()) return known->second;

    if (!url.starts_with("data:")) {
        std::string path = unescaped(url);
        static_cast<void>(images_.get(path));
        return path;
    }
    static_cast<void>(images_.get(url));
    const std::string name = concat("image", names_.size() + 1);
    adopted_[name] = url;
    return names_[url] = name;
}

}  // namespace brazier::quarks

#pragma once

#include <array>
#include <map>
#include <optional>

#include "formats/common/image_cache.h"
#include "io/json/json.h"
#include "io/json/json_builder.h"

namespace brazier::quarks {

enum class Table : std::uint8_t { Geometries, Shapes, Materials, Textures, Images, Animations };

/// The document's geometries, shapes, materials, textures, images and clips, by uuid.
class Assets {
public:
    Assets(const Node& root, ImageCache& images);

    /// Absent if `uuid` is, or names nothing in `table`.
    [[nodiscard]] std::optional<Node> find(Table table, const Node& uuid) const;
    /// The name under which the effect file holds an image. Throws MissingFile if it has no pixels to be had, and
    /// BadFile if they cannot be read.
    std::string adopt_image(const Node& image);
    [[nodiscard]] const Json& adopted_images() const { return adopted_; }

private:
    std::map<std::pair<Table, std::string>, Node> by_uuid_;
    ImageCache& images_;
    std::map<std::string, std::string> names_;  ///< Of the adopted images, by their paths in the document.
    Json adopted_ = Json::object();
};

/// What one of a table's entries is called.
std::string_view noun_for(Table table);

}  // namespace brazier::quarks

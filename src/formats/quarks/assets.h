#pragma once

#include <map>

#include "formats/common/image_cache.h"
#include "io/json/json.h"
#include "io/json/json_builder.h"

namespace brazier::quarks {

/// The document's geometries, materials, textures, images and clips, by uuid.
class Assets {
public:
    Assets(const Node& root, ImageCache& images);

    /// Absent if `uuid` is, or names nothing in `table`.
    [[nodiscard]] std::optional<Node> find(std::string_view table, const Node& uuid) const;
    /// The name under which the effect file holds a texture's image. Throws BadFile if it cannot be read.
    std::string adopt_image(const Node& texture);
    [[nodiscard]] const Json& adopted_images() const { return adopted_; }

private:
    std::map<std::pair<std::string_view, std::string_view>, Node> by_uuid_;
    ImageCache& images_;
    std::map<std::string_view, std::string> names_;
    Json adopted_ = Json::object();
};

}  // namespace brazier::quarks

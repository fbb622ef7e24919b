#pragma once

#include <map>
#include <nlohmann/json.hpp>

#include "formats/common/image_cache.h"
#include "io/json/json.h"

namespace brazier::quarks {

/// A piece of the effect file that is being written.
using Out = nlohmann::ordered_json;

/// The document's geometries, materials, textures, images and clips, by uuid.
class Assets {
public:
    Assets(const Node& root, ImageCache& images);

    /// Absent if `uuid` is, or names nothing in `table`.
    [[nodiscard]] std::optional<Node> find(std::string_view table, const Node& uuid) const;
    /// The name under which the effect file holds a texture's image. Throws BadFile if it cannot be read.
    std::string adopt_image(const Node& texture);
    [[nodiscard]] const Out& adopted_images() const { return adopted_; }

private:
    std::map<std::pair<std::string_view, std::string_view>, Node> by_uuid_;
    ImageCache& images_;
    std::map<std::string_view, std::string> names_;
    Out adopted_ = Out::object();
};

}  // namespace brazier::quarks

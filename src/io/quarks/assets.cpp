#include "io/quarks/translation.h"

namespace brazier::quarks {
namespace {

constexpr int kMostSegments = 256;

/// Two triangles for each cell of a grid over (u, v), facing the way of du x dv.
template <class Surface>
void add_patch(std::vector<vec3>& corners, int columns, int rows, Surface point) {
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            for (const vec2 step : {vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 0), vec2(1, 1), vec2(0, 1)}) {
                corners.push_back(point((vec2(column, row) + step) / vec2(columns, rows)));
            }
        }
    }
}

std::vector<vec3> buffer_triangles(const Node& data) {
    const auto numbers = data["attributes"]["position"]["array"].list();
    std::vector<vec3> positions;
    for (std::size_t at = 0; at + 2 < numbers.size(); at += 3)
        positions.emplace_back(numbers[at].number(), numbers[at + 1].number(), numbers[at + 2].number());
    if (!data["index"]) return positions;
    std::vector<vec3> corners;
    for (const Node& index : data["index"]["array"].list())
        corners.push_back(positions[index.integer(0, static_cast<int>(positions.size()) - 1)]);
    return corners;
}

}  // namespace

Assets::Assets(const Node& root, ImageCache& images) : images_(images) {
    for (const std::string_view table : {"geometries", "materials", "textures", "images"}) {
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
    if (!image || !(*image)["url"].is_text()) fail(ErrorCode::BadFile, "the file does not hold it");
    const std::string_view url = (*image)["url"].text();
    if (const auto known = names_.find(url); known != names_.end()) return known->second;

    static_cast<void>(images_.get(url));
    if (!url.starts_with("data:")) return std::string(url);
    const std::string name = concat("image", names_.size() + 1);
    adopted_[name] = url;
    return names_[url] = name;
}

std::vector<vec3> triangles_of(const Node& geometry) {
    const std::string_view type = geometry["type"].text();
    const auto length = [&geometry](std::string_view key, double fallback = 1) {
        return static_cast<float>(geometry[key].number_or(fallback));
    };
    const auto segments = [&](std::string_view key, int fallback) {
        return static_cast<int>(std::clamp<float>(length(key, fallback), 2, kMostSegments));
    };
    std::vector<vec3> corners;
    if (type == "BufferGeometry") {
        corners = buffer_triangles(geometry["data"]);
    } else if (type == "PlaneGeometry") {
        add_patch(corners, 1, 1,
                  [&](vec2 uv) { return vec3((uv - 0.5F) * vec2(length("width"), length("height")), 0); });
    } else if (type == "BoxGeometry") {
        for (int face = 0; face < 6; ++face) {
            add_patch(corners, 1, 1, [&](vec2 uv) {
                const float side = face < 3 ? 1 : -1;
                vec3 point;
                point[face % 3] = side / 2;
                point[(face + 1) % 3] = (uv.x - 0.5F) * side;
                point[(face + 2) % 3] = uv.y - 0.5F;
                return point * vec3(length("width"), length("height"), length("depth"));
            });
        }
    } else if (type == "SphereGeometry") {
        const vec2 start(length("thetaStart", 0), length("phiStart", 0));
        const vec2 sweep(length("thetaLength", kTurn / 2), length("phiLength", kTurn));
        add_patch(corners, segments("heightSegments", 16), segments("widthSegments", 32),
                  [&, radius = length("radius")](vec2 uv) {
                      const vec2 angle = start + (uv * sweep);
                      return radius * vec3(-std::cos(angle.y) * std::sin(angle.x), std::cos(angle.x),
                                           std::sin(angle.y) * std::sin(angle.x));
                  });
    }
    corners.resize(corners.size() / 3 * 3);
    return corners;
}

}  // namespace brazier::quarks

#include "formats/gltf/dependencies.h"

#include <map>

#include "formats/gltf/file.h"

namespace brazier::gltf {
namespace {

/// Absent unless it is a number that an index, an offset or a length can be.
std::optional<std::size_t> size_in(const JsonValue& value) {
    const double* number = std::get_if<double>(&value.data);
    if (number == nullptr || *number < 0 || *number > kMaxBytes) return std::nullopt;
    return static_cast<std::size_t>(*number);
}

/// Follows the indices from a file's scene down to its buffers and images.
class SceneWalk {
public:
    explicit SceneWalk(const JsonValue& root) : root_(root) {
        const std::span<const JsonValue> scenes = root["scenes"].items();
        const std::size_t scene = size_in(root["scene"]).value_or(0);
        if (scene >= scenes.size()) return;
        for (const JsonValue& index : scenes[scene]["nodes"].items()) visit_node(index, 0);
    }

    /// `binary_chunk` is where that lies in the file.
    Dependencies finish(ByteRange binary_chunk) {
        for (auto& [buffer, images] : buffers_) {
            const JsonValue& uri = (*buffer)["uri"];
            if (!uri) {
                for (const auto [offset, length] : images) {
                    if (offset + length <= binary_chunk.length)
                        dependencies_.own_images.push_back({.offset = binary_chunk.offset + offset, .length = length});
                }
            } else if (!images.empty() || !uri.text().starts_with("data:")) {
                dependencies_.add(FileRole::Data, uri, Dependencies::Spelling::PercentEncoded, std::move(images));
            }
        }
        return std::move(dependencies_);
    }

private:
    /// The item of a top-level list, or null.
    [[nodiscard]] const JsonValue& item(std::string_view list, const JsonValue& index) const {
        const std::span<const JsonValue> items = root_[list].items();
        const std::size_t place = size_in(index).value_or(items.size());
        return place < items.size() ? items[place] : JsonValue::null();
    }

    /// The same, but null after the first time, so that nothing is walked twice.
    const JsonValue& new_item(std::string_view list, const JsonValue& index) {
        const JsonValue& found = item(list, index);
        return visited_.insert(&found).second ? found : JsonValue::null();
    }

    void visit_node(const JsonValue& index, std::size_t depth) {
        if (depth > kMaxNesting) return;
        const JsonValue& node = new_item("nodes", index);
        visit_accessor(item("skins", node["skin"])["inverseBindMatrices"]);
        for (const JsonValue& primitive : new_item("meshes", node["mesh"])["primitives"].items()) {
            if (size_in(primitive["mode"]).value_or(kTriangleList) < kTriangleList) continue;
            visit_material(new_item("materials", primitive["material"]));
            for (const JsonMember& attribute : primitive["attributes"].members()) visit_accessor(attribute.value);
            visit_accessor(primitive["indices"]);
        }
        for (const JsonValue& child : node["children"].items()) visit_node(child, depth + 1);
    }

    void visit_accessor(const JsonValue& index) {
        const JsonValue& accessor = item("accessors", index);
        for (const JsonValue* holder : {&accessor, &accessor["sparse"]["indices"], &accessor["sparse"]["values"]})
            buffers_.try_emplace(&item("buffers", item("bufferViews", (*holder)["bufferView"])["buffer"]));
    }

    void visit_material(const JsonValue& material) {
        const JsonValue& factors = material["pbrMetallicRoughness"];
        for (const JsonValue* use : {&factors["baseColorTexture"], &material["emissiveTexture"],
                                     &factors["metallicRoughnessTexture"], &material["normalTexture"]}) {
            const JsonValue& texture = item("textures", (*use)["index"]);
            const JsonValue& webp = texture["extensions"]["EXT_texture_webp"]["source"];
            visit_image(new_item("images", webp ? webp : texture["source"]));
        }
    }

    void visit_image(const JsonValue& image) {
        if (image["uri"]) {
            dependencies_.add(FileRole::ImageFile, image["uri"], Dependencies::Spelling::PercentEncoded);
        } else if (const JsonValue& view = item("bufferViews", image["bufferView"])) {
            buffers_[&item("buffers", view["buffer"])].push_back(
                {.offset = size_in(view["byteOffset"]).value_or(0), .length = size_in(view["byteLength"]).value_or(0)});
        }
    }

    const JsonValue& root_;
    std::set<const JsonValue*> visited_;
    std::map<const JsonValue*, std::vector<ByteRange>> buffers_;  ///< Those in use, each with the images in it.
    Dependencies dependencies_;
};

}  // namespace

Dependencies dependencies_of(std::string_view bytes, std::string_view path, LoadBudget& budget) {
    const Chunks chunks = chunks_of(bytes, path);
    const Document document(chunks.json, std::string(path), budget);
    const std::string_view binary = chunks.binary.value_or(bytes.substr(0, 0));
    return SceneWalk(document.unchecked_root())
        .finish({.offset = static_cast<std::size_t>(binary.data() - bytes.data()), .length = binary.size()});
}

}  // namespace brazier::gltf

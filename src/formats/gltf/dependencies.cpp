#include "formats/gltf/dependencies.h"

#include <map>

#include "formats/gltf/decoders.h"
#include "formats/gltf/extensions.h"
#include "formats/gltf/file.h"
#include "io/image/image_codecs.h"

namespace brazier::gltf {
namespace {

/// Absent unless it is a number that an index, an offset or a length can be.
std::optional<std::size_t> size_in(const JsonValue& value) {
    const double* number = std::get_if<double>(&value.data);
    if (number == nullptr || *number < 0 || *number > kMaxBytes) return std::nullopt;
    return static_cast<std::size_t>(*number);
}

/// Follows the indices from a file's scene and animations down to its buffers and images.
class SceneWalk {
public:
    SceneWalk(const JsonValue& root, bool can_transcode) : root_(root), can_transcode_(can_transcode) {
        const std::span<const JsonValue> scenes = root["scenes"].items();
        if (const std::size_t scene = size_in(root["scene"]).value_or(0); scene < scenes.size()) {
            for (const JsonValue& index : scenes[scene]["nodes"].items()) visit_node(item("nodes", index), 0);
        } else if (scenes.empty()) {
            for (const JsonValue& node : root["nodes"].items()) visit_node(node, 0);
        }
        for (const JsonValue& animation : root["animations"].items()) {
            for (const JsonValue& sampler : animation["samplers"].items()) {
                visit_accessor(sampler["input"]);
                visit_accessor(sampler["output"]);
            }
        }
        if (!root["nodes"].items().empty()) return;
        for (const JsonValue& mesh : root["meshes"].items()) visit_mesh(mesh);
    }

    /// The binary chunk is `length` bytes of the file, from `offset`.
    Dependencies finish(std::size_t offset, std::size_t length) {
        for (auto& [buffer, parts] : buffers_) {
            const JsonValue& uri = (*buffer)["uri"];
            if (!uri) {
                for (EncodedPart& part : parts) {
                    if (part.offset + part.length > length) continue;
                    part.offset += offset;
                    dependencies_.own_parts.push_back(std::move(part));
                }
            } else if (!parts.empty() || !uri.text().starts_with("data:")) {
                dependencies_.add(FileRole::Data, uri, Dependencies::Spelling::PercentEncoded, std::move(parts));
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

    /// So that nothing is walked twice.
    bool is_new(const JsonValue& value) { return visited_.insert(&value).second; }

    void visit_node(const JsonValue& node, std::size_t depth) {
        if (depth > kMaxNesting || !is_new(node)) return;
        visit_accessor(item("skins", node["skin"])["inverseBindMatrices"]);
        visit_accessors(node["extensions"][kInstancing]["attributes"]);
        visit_mesh(item("meshes", node["mesh"]));
        for (const JsonValue& child : node["children"].items()) visit_node(item("nodes", child), depth + 1);
    }

    void visit_mesh(const JsonValue& mesh) {
        if (!is_new(mesh)) return;
        for (const JsonValue& primitive : mesh["primitives"].items()) {
            const JsonValue& attributes = primitive["attributes"];
            if (size_in(primitive["mode"]).value_or(kTriangleList) < kTriangleList || !attributes["POSITION"]) continue;
            visit_material(item("materials", primitive["material"]));
            if (const JsonValue& draco = primitive["extensions"][kDraco]; draco && has_decoder(Compression::Draco))
                visit_draco(draco, attributes);
            visit_accessors(attributes);
            visit_accessor(primitive["indices"]);
            for (const JsonValue& target : primitive["targets"].items()) visit_accessors(target);
        }
    }

    void visit_draco(const JsonValue& draco, const JsonValue& accessors) {
        std::vector<std::uint32_t> wanted;
        for (const JsonMember& id : draco["attributes"].members()) {
            if (is_custom_attribute(id.key) || !accessors[id.key]) continue;
            for (const JsonValue* number : {&id.value, &item("accessors", accessors[id.key])["componentType"]})
                wanted.push_back(static_cast<std::uint32_t>(size_in(*number).value_or(0)));
        }
        if (!wanted.empty()) add_part(item("bufferViews", draco["bufferView"]), std::move(wanted));
    }

    void visit_accessors(const JsonValue& attributes) {
        for (const JsonMember& attribute : attributes.members()) visit_accessor(attribute.value);
    }

    void visit_accessor(const JsonValue& index) {
        const JsonValue& accessor = item("accessors", index);
        for (const JsonValue* holder : {&accessor, &accessor["sparse"]["indices"], &accessor["sparse"]["values"]}) {
            const JsonValue& view = item("bufferViews", (*holder)["bufferView"]);
            const JsonValue& compressed = view["extensions"][meshopt_name(view)];
            buffers_.try_emplace(
                &item("buffers", (compressed && has_decoder(Compression::Meshopt) ? compressed : view)["buffer"]));
        }
    }

    void visit_material(const JsonValue& material) {
        if (!is_new(material)) return;
        for_each_texture_use(material, [this](const JsonValue& use) {
            const JsonValue& image = item("images", image_of(item("textures", use["index"]), can_transcode_));
            if (!is_new(image)) return;
            if (image["uri"]) {
                dependencies_.add(FileRole::ImageFile, image["uri"], Dependencies::Spelling::PercentEncoded);
            } else {
                add_part(item("bufferViews", image["bufferView"]), {});
            }
        });
    }

    void add_part(const JsonValue& view, std::vector<std::uint32_t> attributes) {
        if (!view) return;
        buffers_[&item("buffers", view["buffer"])].push_back({.offset = size_in(view["byteOffset"]).value_or(0),
                                                              .length = size_in(view["byteLength"]).value_or(0),
                                                              .attributes = std::move(attributes)});
    }

    const JsonValue& root_;
    bool can_transcode_;
    std::set<const JsonValue*> visited_;
    std::map<const JsonValue*, std::vector<EncodedPart>> buffers_;  ///< Those in use.
    Dependencies dependencies_;
};

}  // namespace

Dependencies dependencies_of(std::string_view bytes, std::string_view path, LoadContext& context) {
    const Chunks chunks = chunks_of(bytes, path);
    const Document document(chunks.json, std::string(path), context.budget());
    const std::string_view binary = chunks.binary.value_or(bytes.substr(0, 0));
    return SceneWalk(document.unchecked_root(), can_transcode(context.destination().host))
        .finish(static_cast<std::size_t>(binary.data() - bytes.data()), binary.size());
}

}  // namespace brazier::gltf

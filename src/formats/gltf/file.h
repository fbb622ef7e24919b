#pragma once

#include <map>
#include <optional>

#include "formats/common/load_context.h"
#include "io/json/json.h"

namespace brazier::gltf {

/// The modes of a primitive that are drawn. Lower ones are points and lines.
inline constexpr int kTriangleList = 4, kTriangleStrip = 5, kTriangleFan = 6;
/// Of an offset or a length in a buffer.
inline constexpr int kMaxBytes = 1 << 30;
inline constexpr std::size_t kMaxExtensions = 256;

struct Chunks {
    std::string_view json;
    std::optional<std::string_view> binary{};
};

/// The parts of a .glb file. A .gltf file is all JSON. Throws BadFile.
Chunks chunks_of(std::string_view bytes, std::string_view path);

/// A .gltf or .glb file: its JSON, its top-level lists and its buffers.
class File {
public:
    /// Adds its warnings, and each file that it reads, to `model`, which must outlive it.
    File(std::string_view path, LoadContext& context, Model& model);

    [[nodiscard]] Node root() const { return document_.root(); }
    [[nodiscard]] std::vector<std::string> typo_warnings() const { return document_.typo_warnings(); }
    [[nodiscard]] LoadContext& context() { return context_; }
    /// A top-level list, which is empty if it is absent.
    const std::vector<Node>& list(std::string_view name);
    /// The item of one that `index` names.
    const Node& item(std::string_view list, const Node& index);
    /// Of the buffer view that `index` names, decompressed.
    std::string_view view_bytes(const Node& index);
    /// The range of a buffer that `view` names, as it is stored.
    std::string_view stored_bytes(const Node& view);
    /// A data URL's bytes, or those of a file beside this one.
    std::string fetch(const Node& uri);

    [[nodiscard]] bool requires_extension(std::string_view name) const;
    /// Unless it has been said before.
    void warn(std::string warning);

private:
    LoadContext& context_;
    std::string path_, bytes_;
    Chunks chunks_;
    Document document_;
    Model& model_;
    std::set<std::string> warned_;
    std::map<std::string_view, std::vector<Node>> lists_;
    const Node* binary_buffer_ = nullptr;
    std::map<const Node*, std::string> buffers_, decoded_views_;
};

/// Of any length. Empty if it has none.
std::string read_name(const Node& named);

/// For data that is only there in a form for which we have no decoder. `holder` has the extension.
[[noreturn]] void refuse_undecodable(const Node& holder, std::string_view extension);

/// A list of exactly `Count` numbers, or `fallback` if it is absent.
template <std::size_t Count>
std::array<float, Count> numbers_or(const Node& list, std::array<float, Count> fallback, double min = -Node::kLargest,
                                    double max = Node::kLargest) {
    std::size_t at = 0;
    for (const Node& item : list ? list.list(Count, Count) : std::vector<Node>())
        fallback[at++] = static_cast<float>(item.number(min, max));
    return fallback;
}

}  // namespace brazier::gltf

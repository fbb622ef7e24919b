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

struct Chunks {
    std::string_view json;
    std::optional<std::string_view> binary{};
};

/// The parts of a .glb file. A .gltf file is all JSON. Throws BadFile.
Chunks chunks_of(std::string_view bytes, std::string_view path);

/// A .gltf or .glb file: its JSON, its top-level lists and its buffers.
class File {
public:
    /// Adds each file that it reads to `files`, which must outlive it.
    File(std::string_view path, LoadContext& context, std::vector<std::string>& files);

    [[nodiscard]] Node root() const { return document_.root(); }
    [[nodiscard]] std::vector<std::string> typo_warnings() const { return document_.typo_warnings(); }
    [[nodiscard]] LoadContext& context() { return context_; }
    /// The item of a top-level list that `index` names.
    const Node& item(std::string_view list, const Node& index);
    /// Of the buffer view that `index` names.
    std::string_view view_bytes(const Node& index);
    /// A data URL's bytes, or those of a file beside this one.
    std::string fetch(const Node& uri);

private:
    LoadContext& context_;
    std::string path_, bytes_;
    Chunks chunks_;
    Document document_;
    std::vector<std::string>& files_;
    std::map<std::string_view, std::vector<Node>> lists_;
    std::map<std::string, std::string> buffers_;
};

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

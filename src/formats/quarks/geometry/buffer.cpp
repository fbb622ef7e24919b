// A BufferGeometry. Its groups and draw range do not count, since three.quarks takes only the attributes and the index.
#include <algorithm>
#include <cmath>

#include "formats/quarks/geometry/builders.h"
#include "formats/quarks/javascript/coercion.h"
#include "formats/quarks/javascript/typed_array.h"

namespace brazier::quarks {
namespace {

constexpr int kMaxStride = 1024;

/// An attribute that has an array of its own, or one that shares an interleaved buffer. It may be absent.
class Attribute {
public:
    Attribute(const Node& data, std::string_view name, int usual_size) {
        const Node attribute = data["attributes"][name];
        if (!attribute) return;
        const Node size = attribute["itemSize"];
        stride_ = size_ = size ? size.integer(1, kMaxStride) : usual_size;
        const bool interleaved = is_truthy(attribute["isInterleavedBufferAttribute"]);
        const Node buffer = interleaved ? entry(data["interleavedBuffers"], attribute["data"]) : attribute;
        const TypedArray type(buffer["type"]);
        if (interleaved) {
            values_ = type.from_words(entry(data["arrayBuffers"], buffer["buffer"]));
            stride_ = buffer["stride"].integer(1, kMaxStride);
            if (const Node offset = attribute["offset"]) offset_ = offset.integer(0, kMaxStride);
        } else {
            values_ = type.from_list(attribute["array"]);
        }
        if (!is_truthy(attribute["normalized"])) return;
        for (double& value : values_) value = type.normalized(value);
    }

    [[nodiscard]] std::size_t count() const { return values_.size() / stride_; }

    /// `fallback` stands for a part that is absent, or is no usable number.
    [[nodiscard]] double at(std::size_t vertex, std::size_t part, double fallback = 0) const {
        const std::size_t place = (vertex * stride_) + offset_ + part;
        const bool usable = part < size_ && place < values_.size() && std::abs(values_[place]) <= Node::kLargest;
        return usable ? values_[place] : fallback;
    }

    [[nodiscard]] dvec3 vector(std::size_t vertex, double fallback = 0) const {
        return {at(vertex, 0, fallback), at(vertex, 1, fallback), at(vertex, 2, fallback)};
    }

private:
    static Node entry(const Node& table, const Node& uuid) {
        const std::string key = uuid_of(uuid);
        if (!table[key]) uuid.refuse("there is no ", in_quotes(key), " in ", table.path());
        return table[key];
    }

    std::vector<double> values_;
    std::size_t size_ = 0, stride_ = 1, offset_ = 0;
};

}  // namespace

TriangleList build_buffer(const Node& data) {
    const Attribute positions(data, "position", 3);
    const Attribute normals(data, "normal", 3);
    const Attribute uvs(data, "uv", 2);
    const Attribute colors(data, "color", 3);
    TriangleList list;
    for (std::size_t vertex = 0; vertex < positions.count(); ++vertex) {
        list.vertices.push_back({.position = positions.vector(vertex),
                                 .normal = normals.vector(vertex),
                                 .uv = dvec2(uvs.vector(vertex)),
                                 .color = vec4(vec3(colors.vector(vertex, 1)), colors.at(vertex, 3, 1))});
    }
    const Node index = data["index"];
    const std::vector<double> order =
        index ? TypedArray(index["type"]).from_list(index["array"]) : std::vector<double>();
    const auto corner = [&](std::size_t number) -> std::size_t {
        if (!index) return number;
        const bool is_there = order[number] >= 0 && order[number] < static_cast<double>(list.vertices.size());
        return is_there ? static_cast<std::size_t>(order[number]) : SIZE_MAX;
    };
    const std::size_t corners = index ? order.size() : list.vertices.size();
    for (std::size_t first = 0; first + 3 <= corners; first += 3)
        list.connect(corner(first), corner(first + 1), corner(first + 2));
    return list;
}

}  // namespace brazier::quarks

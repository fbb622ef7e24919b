#include "formats/gltf/accessor.h"

#include <cstring>
#include <limits>

namespace brazier::gltf {
namespace {

constexpr int kMaxRows = 1 << 24;
constexpr double kNumbersPerStep = 4;
constexpr int kFloat = 5126;

/// Where numbers lie: `holder` has "bufferView" and "byteOffset".
struct Layout {
    const Node& holder;
    std::size_t rows, width;
    bool normalized;
};

template <class Stored>
std::vector<double> read_as(File& file, const Layout& layout) {
    const Node index = layout.holder["bufferView"];
    const std::string_view bytes = file.view_bytes(index);
    const Node given_stride = file.item("bufferViews", index)["byteStride"];
    const auto row_bytes = static_cast<int>(layout.width * sizeof(Stored));
    const auto stride = static_cast<std::size_t>(given_stride ? given_stride.integer(row_bytes, 252) : row_bytes);
    const auto offset =
        static_cast<std::size_t>(layout.holder["byteOffset"] ? layout.holder["byteOffset"].integer(0, kMaxBytes) : 0);
    const std::uint64_t end = offset + (std::uint64_t{layout.rows - 1} * stride) + row_bytes;
    if (end > bytes.size()) layout.holder.refuse("it ends at byte ", end, ", but its buffer view has ", bytes.size());

    std::vector<double> numbers(layout.rows * layout.width);
    for (std::size_t at = 0; at < numbers.size(); ++at) {
        Stored stored{};
        std::memcpy(&stored, &bytes[offset + (at / layout.width * stride) + (at % layout.width * sizeof(Stored))],
                    sizeof stored);
        numbers[at] = stored;
        if (std::is_integral_v<Stored> && layout.normalized)
            numbers[at] = std::max(numbers[at] / std::numeric_limits<Stored>::max(), -1.0);
    }
    return numbers;
}

std::vector<double> read_numbers(File& file, const Node& component, const Layout& layout) {
    switch (component.integer(5120, kFloat)) {
        case 5120: return read_as<std::int8_t>(file, layout);
        case 5121: return read_as<std::uint8_t>(file, layout);
        case 5122: return read_as<std::int16_t>(file, layout);
        case 5123: return read_as<std::uint16_t>(file, layout);
        case 5125: return read_as<std::uint32_t>(file, layout);
        case kFloat: return read_as<float>(file, layout);
        default: component.refuse("glTF has no such type of number");
    }
}

}  // namespace

vec4 AccessorData::row(std::size_t number) const {
    vec4 parts(1);
    for (std::size_t part = 0; part < std::min<std::size_t>(width, 4); ++part)
        parts[static_cast<int>(part)] = static_cast<float>(numbers[(number * width) + part]);
    return parts;
}

AccessorData read_accessor(File& file, const Node& index, std::initializer_list<std::string_view> types, bool whole) {
    if (!index) return {};
    const Node& accessor = file.item("accessors", index);
    const std::string_view type = types.begin()[accessor["type"].choice({types.begin(), types.size()})];
    const Node component = accessor["componentType"];
    const bool normalized = accessor["normalized"].boolean_or(false);
    if (whole && (normalized || component.number() == kFloat)) component.refuse(index.path(), " needs whole numbers");

    AccessorData table{.width = 1, .numbers = {}};
    if (type != "SCALAR") table.width = type == "MAT4" ? 16 : static_cast<std::size_t>(type.back() - '0');
    const auto rows = static_cast<std::size_t>(accessor["count"].integer(1, kMaxRows / static_cast<int>(table.width)));
    index.spend(LoadBudget::Of::Steps, static_cast<double>(rows * table.width) / kNumbersPerStep);
    table.numbers =
        accessor["bufferView"]
            ? read_numbers(file, component,
                           {.holder = accessor, .rows = rows, .width = table.width, .normalized = normalized})
            : std::vector<double>(rows * table.width);
    const Node sparse = accessor["sparse"];
    if (!sparse) return table;

    const auto count = static_cast<std::size_t>(sparse["count"].integer(1, static_cast<int>(rows)));
    const Node indices = sparse["indices"];
    const std::vector places = read_numbers(file, indices["componentType"],
                                            {.holder = indices, .rows = count, .width = 1, .normalized = false});
    const std::vector values = read_numbers(
        file, component, {.holder = sparse["values"], .rows = count, .width = table.width, .normalized = normalized});
    for (std::size_t number = 0; number < count; ++number) {
        if (!(places[number] >= 0 && places[number] < static_cast<double>(rows)))
            indices.refuse("index ", number, " is past the last row");
        std::copy_n(&values[number * table.width], table.width,
                    &table.numbers[static_cast<std::size_t>(places[number]) * table.width]);
    }
    return table;
}

}  // namespace brazier::gltf

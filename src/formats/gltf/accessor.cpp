#include "formats/gltf/accessor.h"

#include <cstring>
#include <limits>

namespace brazier::gltf {
namespace {

constexpr int kMaxRows = 1 << 24;
constexpr double kNumbersPerStep = 4;

/// Where numbers lie: `holder` has "bufferView" and "byteOffset".
struct Layout {
    const Node& holder;
    std::size_t rows, width;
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
    }
    return numbers;
}

std::vector<double> read_numbers(File& file, ComponentType type, const Layout& layout) {
    return with_component_type(type, [&]<class Stored>(Stored) { return read_as<Stored>(file, layout); });
}

void put_in_sparse(File& file, const Node& sparse, ComponentType type, AccessorData& table) {
    const std::size_t rows = table.size();
    const auto count = static_cast<std::size_t>(sparse["count"].integer(1, static_cast<int>(rows)));
    const Node indices = sparse["indices"];
    const std::vector places = read_numbers(file, read_component_type(indices["componentType"]),
                                            {.holder = indices, .rows = count, .width = 1});
    const std::vector values =
        read_numbers(file, type, {.holder = sparse["values"], .rows = count, .width = table.width});
    for (std::size_t number = 0; number < count; ++number) {
        if (!(places[number] >= 0 && places[number] < static_cast<double>(rows)))
            indices.refuse("index ", number, " is past the last row");
        std::copy_n(&values[number * table.width], table.width,
                    &table.numbers[static_cast<std::size_t>(places[number]) * table.width]);
    }
}

}  // namespace

vec4 AccessorData::row(std::size_t number) const {
    vec4 parts(1);
    for (std::size_t part = 0; part < std::min<std::size_t>(width, 4); ++part)
        parts[static_cast<int>(part)] = static_cast<float>(numbers[(number * width) + part]);
    return parts;
}

ComponentType read_component_type(const Node& component) {
    constexpr int kInt32 = 5124;
    const int code = component.integer(static_cast<int>(ComponentType::Int8), static_cast<int>(ComponentType::Float));
    if (code == kInt32) component.refuse("glTF has no such type of number");
    return static_cast<ComponentType>(code);
}

AccessorData read_accessor(File& file, const Node& index, const AccessorKind& kind,
                           const std::vector<double>* decoded) {
    if (!index) return {};
    const Node& accessor = file.item("accessors", index);
    const std::string_view type = kind.types.begin()[accessor["type"].choice({kind.types.begin(), kind.types.size()})];
    const ComponentType component = read_component_type(accessor["componentType"]);
    const bool normalized = accessor["normalized"].boolean_or(false);
    if (kind.whole && (normalized || component == ComponentType::Float))
        accessor["componentType"].refuse(index.path(), " needs whole numbers");

    AccessorData table{.width = 1, .numbers = {}};
    if (type != "SCALAR") table.width = type == "MAT4" ? 16 : static_cast<std::size_t>(type.back() - '0');
    const auto rows = static_cast<std::size_t>(accessor["count"].integer(1, kMaxRows / static_cast<int>(table.width)));
    index.spend(LoadBudget::Of::Steps,
                static_cast<double>(decoded != nullptr ? decoded->size() : rows * table.width) / kNumbersPerStep);
    if (decoded != nullptr) {
        if (decoded->empty() || decoded->size() % table.width != 0)
            accessor.refuse("its type is ", type, ", but the compressed mesh has ", decoded->size(), " numbers for it");
        table.numbers = *decoded;
    } else if (accessor["bufferView"]) {
        table.numbers = read_numbers(file, component, {.holder = accessor, .rows = rows, .width = table.width});
    } else {
        table.numbers.resize(rows * table.width);
    }
    if (const Node sparse = accessor["sparse"]) put_in_sparse(file, sparse, component, table);
    if (normalized && component != ComponentType::Float) {
        const double unit = with_component_type(
            component, []<class Stored>(Stored) { return static_cast<double>(std::numeric_limits<Stored>::max()); });
        for (double& number : table.numbers) number = std::max(number / unit, -1.0);
    }
    return table;
}

double count_rows(File& file, const Node& index) {
    return index ? file.item("accessors", index)["count"].number(1) : 0;
}

}  // namespace brazier::gltf

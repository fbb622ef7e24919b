#include "formats/gltf/primitive.h"

#include <numeric>

#include "formats/gltf/decoders.h"
#include "formats/gltf/draco_header.h"
#include "formats/gltf/extensions.h"

namespace brazier::gltf {
namespace {

constexpr std::size_t kMaxDracoAttributes = 64;
constexpr double kDracoBytesPerStep = 8;

int mode_of(const Node& primitive) {
    return primitive["mode"] ? primitive["mode"].integer(0, kTriangleFan) : kTriangleList;
}

/// Absent unless it is compressed, and can be decoded.
std::optional<Node> draco_of(const Node& primitive) {
    const Node draco = primitive["extensions"][kDraco];
    return draco && has_decoder(Compression::Draco) ? std::optional(draco) : std::nullopt;
}

std::string_view bytes_of(File& file, const Node& draco) {
    return file.stored_bytes(file.item("bufferViews", draco["bufferView"]));
}

/// Positions that are stored nowhere count as zeros, and the model would be blank.
void check_positions_are_stored(File& file, const Node& primitive) {
    const Node& accessor = file.item("accessors", primitive["attributes"]["POSITION"]);
    if (accessor["bufferView"] || accessor["sparse"]) return;
    for (const std::string_view name : primitive["extensions"].keys()) {
        if (primitive["extensions"][name]["bufferView"]) refuse_undecodable(primitive, name);
    }
    if (!primitive["targets"]) file.warn("some of its positions are stored nowhere, so their triangles do not show");
}

std::vector<std::uint32_t> to_triangles(const AccessorData& order, int mode) {
    std::vector<std::uint32_t> indices;
    for (std::size_t last = 2; last < order.size(); last += mode == kTriangleList ? 3 : 1) {
        std::array corners = {order.numbers[mode == kTriangleFan ? 0 : last - 2], order.numbers[last - 1],
                              order.numbers[last]};
        if (mode == kTriangleStrip && last % 2 == 1) std::swap(corners[1], corners[2]);
        for (const double corner : corners)
            indices.push_back(static_cast<std::uint32_t>(static_cast<std::int64_t>(corner)));
    }
    return indices;
}

void check_rows(const Node& index, const AccessorData& table, std::size_t positions) {
    if (table.size() != positions)
        index.refuse("it has ", table.size(), " rows, but there are ", positions, " positions");
}

}  // namespace

bool is_drawn(const Node& primitive) {
    return mode_of(primitive) >= kTriangleList && primitive["attributes"]["POSITION"];
}

double measure_primitive(File& file, const Node& primitive) {
    const Node positions = primitive["attributes"].present()["POSITION"];
    if (!is_drawn(primitive)) {
        file.warn(positions ? "its points and lines are left out" : "its primitives with no POSITION are left out");
        return 0;
    }
    if (const std::optional<Node> draco = draco_of(primitive)) {
        const std::string_view bytes = bytes_of(file, *draco);
        draco->spend(LoadBudget::Of::Steps, static_cast<double>(bytes.size()) / kDracoBytesPerStep);
        return std::max(with_errors_at(*draco, [bytes] { return measure_draco(bytes); }), count_rows(file, positions));
    }
    return std::max(count_rows(file, positions),
                    count_rows(file, primitive["indices"]) / (mode_of(primitive) == kTriangleList ? 3 : 1));
}

Primitive::Primitive(File& file, const Node& primitive, const Node& weights)
    : file_(file), attributes_(primitive["attributes"]) {
    const std::vector<Node> targets = primitive["targets"].list_or_none();
    const std::vector<Node> shares = weights.list_or_none();
    for (std::size_t number = 0; number < std::min(targets.size(), shares.size()); ++number) {
        if (const double share = shares[number].number(); share != 0) targets_.emplace_back(targets[number], share);
    }

    const std::optional<Node> draco = draco_of(primitive);
    if (!draco) check_positions_are_stored(file, primitive);
    AccessorData order =
        draco ? decode(*draco) : read_accessor(file, primitive["indices"], {.types = {"SCALAR"}, .whole = true});
    positions_ = attribute("POSITION", {.types = {"VEC3"}});
    if (!draco && order.size() == 0) {
        order = {.width = 1, .numbers = std::vector<double>(positions_.size())};
        std::iota(order.numbers.begin(), order.numbers.end(), 0);
    }
    indices_ = to_triangles(order, draco ? kTriangleList : mode_of(primitive));
}

AccessorData Primitive::decode(const Node& draco) {
    const Node ids = draco["attributes"].present();
    std::vector<std::string_view> names = ids.keys(kMaxDracoAttributes);
    std::erase_if(names, [this](std::string_view name) { return is_custom_attribute(name) || !attributes_[name]; });
    if (std::ranges::find(names, "POSITION") == names.end()) ids.refuse("it lacks POSITION");
    std::vector<DracoAttribute> wanted;
    wanted.reserve(names.size());
    for (const std::string_view name : names)
        wanted.push_back({.id = static_cast<std::uint32_t>(ids[name].integer(0, kMaxBytes)),
                          .type = read_component_type(file_.item("accessors", attributes_[name])["componentType"])});

    const std::string_view bytes = bytes_of(file_, draco);
    draco.spend(LoadBudget::Of::Steps, measure_draco(bytes) * static_cast<double>(names.size()) / 4);
    std::optional<DracoMesh> mesh = with_errors_at(draco, [&] { return decode_draco(bytes, wanted); });
    if (!mesh) draco.refuse("the Draco mesh is damaged, or lacks an attribute");
    for (std::size_t number = 0; number < names.size(); ++number)
        decoded_[names[number]] = std::move(mesh->attributes[number]);
    return {.width = 1, .numbers = std::move(mesh->indices)};
}

AccessorData Primitive::attribute(std::string_view name, const AccessorKind& kind) const {
    const Node index = attributes_[name];
    if (!index) return {};
    const auto decoded = decoded_.find(name);
    AccessorData table = read_accessor(file_, index, kind, decoded != decoded_.end() ? &decoded->second : nullptr);
    if (name != "POSITION") check_rows(index, table, positions_.size());
    for (const auto& [target, weight] : targets_) {
        const AccessorData change = this->change(target, name, kind, table.size());
        for (std::size_t row = 0; row < change.size(); ++row) {
            for (std::size_t part = 0; part < std::min(table.width, change.width); ++part)
                table.numbers[(row * table.width) + part] += weight * change.numbers[(row * change.width) + part];
        }
    }
    return table;
}

AccessorData Primitive::change(const Node& target, std::string_view name, const AccessorKind& kind,
                               std::size_t rows) const {
    const Node index = target[name];
    if (!index || kind.whole || rows == 0) return {};
    AccessorData table = read_accessor(file_, index, kind);
    check_rows(index, table, rows);
    return table;
}

}  // namespace brazier::gltf

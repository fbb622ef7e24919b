#include <algorithm>

#include "formats/common/values.h"
#include "formats/scene/objects.h"

namespace brazier::scene {
namespace {

constexpr int kMaxObjects = 1 << 22;
constexpr int kMaxGroupDepth = 32;

Lattice read_row(const Node& node) {
    if (!node) return {};
    Fields fields(node);
    Lattice row;
    Vec3 step;
    read_into(fields["count"].present(), row.count[0], 1, kMaxObjects);
    read_into(fields["step"].present(), step);
    fields.refuse_unknown();
    row.steps[0] = to_glm(step);
    return row;
}

Lattice read_grid(const Node& node) {
    if (!node) return {};
    Fields fields(node);
    Lattice grid;
    Vec3 step;
    read_into(fields["step"].present(), step);
    int axis = 0;
    for (const Node& count : fields["count"].list(3, 3)) {
        read_into(count.present(), grid.count[axis], 1, kMaxObjects);
        grid.steps[axis][axis] = to_glm(step)[axis];
        ++axis;
    }
    fields.refuse_unknown();
    return grid;
}

MeshObject read_mesh_object(Fields& fields, Assets& assets) {
    MeshObject object{.data = {.mesh = assets.mesh(fields["mesh"]), .material = assets.material(fields["material"])},
                      .tints = {}};
    read_into(fields["tint"], object.data.tint);
    for (const Node& tint : fields["tints"].list_or_none()) read_into(tint.present(), object.tints.emplace_back());
    read_layers(fields["layers"], object.data.layers);
    read_into(fields["visible"], object.data.visible);
    if (const Node clip = fields["clip"]) object.clip = assets.first_clip(clip, object.data.mesh);
    if (const Node id = fields["id"]) {
        object.data.user_id = read_id(id);
        object.numbered = true;
    }
    return object;
}

LightObject read_light(const Node& node) {
    Fields fields(node);
    LightObject light;
    read_into(fields["color"], light.data.color);
    read_into(fields["intensity"], light.data.intensity, 0, kStrongest);
    const Node range = fields["range"];
    const std::vector<Node> ends = range.is_list() ? range.list(2, 2) : std::vector{range, range};
    read_into(ends[0], light.data.range, kSmallestLength, kLongestLength);
    light.longest_range = light.data.range;
    read_into(ends[1], light.longest_range, ends[0].number_or(kSmallestLength), kLongestLength);
    read_into(fields["size"], light.data.size, 0, kLongestLength);
    read_into(fields["flicker"], light.data.flicker);
    read_into(fields["angle"], light.data.angle, kNarrowestCone, kWidestCone);
    const Node penumbra = fields["penumbra"];
    const Node direction = fields["direction"];
    for (const Node& field : {penumbra, direction}) {
        if (field && light.data.angle == 0) field.refuse(R"(this is for a spot light, which needs an "angle")");
    }
    read_into(penumbra, light.data.penumbra, 0, 1);
    if (direction) light.data.direction = to_public(read_direction<3>(direction));
    fields.refuse_unknown();
    return light;
}

TileFloorOptions read_floor(const Node& node, Assets& assets) {
    Fields fields(node);
    TileFloorOptions floor;
    read_into(fields["columns"], floor.columns, 1, kMaxObjects);
    read_into(fields["rows"], floor.rows, 1, kMaxObjects);
    read_into(fields["size"], floor.size, kSmallestLength, kLongestLength);
    floor.gap = std::min(floor.gap, floor.size / 50);
    read_into(fields["gap"], floor.gap, 0, floor.size / 2);
    read_into(fields["thickness"], floor.thickness, kSmallestLength, kLongestLength);
    if (const Node mesh = fields["mesh"]) floor.mesh = assets.mesh(mesh);
    floor.material = assets.material(fields["material"]);
    read_into(fields["variation"], floor.variation, 0, 1);
    read_layers(fields["layers"], floor.layers);
    if (const Node id = fields["id"]) floor.first_id = read_id(id);
    read_into(fields["warningTint"], floor.warning_tint);
    if (const Node seconds = fields["dropSeconds"]) floor.drop_seconds = seconds.number(0, kLongestLength);
    read_into(fields["sink"], floor.sink, -kLongestLength, kLongestLength);
    if (const Node dust = fields["dust"]) floor.dust = {assets.one_shot_effect(dust) + 1};
    read_into(fields["dustScale"], floor.dust_scale, kSmallestLength, kLongestLength);
    fields.refuse_unknown();
    return floor;
}

class GroupReader {
public:
    explicit GroupReader(Assets& assets) : assets_(assets) {}

    void add(std::string_view name, const Node& objects) {
        Group group;
        for (const Node& node : objects.list_or_none()) {
            const Object& object = group.objects.emplace_back(read_object(node));
            double each = 1;
            double instances = std::holds_alternative<MeshObject>(object.what) ? 1 : 0;
            double tiles = 0;
            if (const auto* floor = std::get_if<TileFloorOptions>(&object.what))
                each = tiles = 1.0 * floor->columns * floor->rows;
            if (const auto* used = std::get_if<GroupObject>(&object.what)) {
                each += groups[used->group].size;
                instances = groups[used->group].instances;
                tiles = groups[used->group].tiles;
                group.depth = std::max(group.depth, groups[used->group].depth + 1);
            }
            const double copies = static_cast<double>(object.at.size()) * object.row.size() * object.grid.size();
            group.size += each * copies;
            group.instances += instances * copies;
            group.tiles += tiles * copies;
            if (group.size > kMaxObjects) node.refuse("with this, there are more than ", kMaxObjects, " objects");
            if (group.depth > kMaxGroupDepth) node.refuse("groups are nested more than ", kMaxGroupDepth, " deep");
        }
        groups.push_back(std::move(group));
        names_.add(name);
    }

    std::vector<Group> groups;

private:
    void read_kind(const Node& node, Fields& fields, Object& object) {
        constexpr auto kKinds = std::to_array<std::string_view>({"mesh", "light", "effect", "floor", "group"});
        const std::string_view kind = node.form(kKinds);
        if (kind == "mesh") {
            object.what = read_mesh_object(fields, assets_);
            read_scale(fields["scale"], object.scale);
        } else if (kind == "light") {
            object.what = read_light(fields["light"]);
        } else if (kind == "floor") {
            object.what = read_floor(fields["floor"], assets_);
        } else if (kind == "effect") {
            object.scale = object.what.emplace<ScenePlay>(assets_.play(fields)).scale;
        } else {
            object.what = GroupObject{names_.place_of(fields["group"], "no group comes before this")};
            read_into(fields["scale"], object.scale.x, kSmallestLength, kLongestLength);
            object.scale.y = object.scale.z = object.scale.x;
        }
        if (kind != "light" && kind != "floor") read_into(fields["rotation"], object.rotation);
        if (kind != "light" && kind != "effect") object.name = fields["name"].name();
    }

    Object read_object(const Node& node) {
        Fields fields(node);
        Object object;
        read_kind(node, fields, object);
        read_into(fields["position"], object.position);
        if (const Node at = fields["at"]) {
            object.at.clear();
            for (const Node& offset : at.list(1)) read_into(offset.present(), object.at.emplace_back());
        }
        object.row = read_row(fields["row"]);
        object.grid = read_grid(fields["grid"]);
        fields.refuse_unknown();
        return object;
    }

    Assets& assets_;
    NameList names_;
};

}  // namespace

std::vector<Group> read_groups(const Node& groups, const Node& objects, Assets& assets) {
    GroupReader reader(assets);
    for (const std::string_view name : groups.keys()) reader.add(name, groups[name]);
    reader.add("", objects);
    objects.spend(LoadBudget::Of::Steps, reader.groups.back().size * (1 + (reader.groups.back().depth / 8.0)));
    return std::move(reader.groups);
}

}  // namespace brazier::scene

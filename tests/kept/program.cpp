// Run it in this folder. It ends with status 0 if all is as it was in release 0.1.
#include <brazier/brazier.hpp>
#include <brazier/gltf.hpp>
#include <cmath>
#include <fstream>
#include <iostream>
#include <source_location>
#include <sstream>

namespace {

using namespace brazier;

constexpr Viewpoint kEye{.position = {0, 5, 8}, .target = {0, 0, 0}, .fov = 45};

void expect(bool holds, std::source_location where = std::source_location::current()) {
    if (!holds) throw std::logic_error("line " + std::to_string(where.line()) + " does not hold");
}

bool near(double a, double b) { return std::abs(a - b) < 1e-3; }

std::optional<std::string> read_file(std::string_view path) {
    const std::ifstream file(std::string(path), std::ios::binary);
    if (!file) return std::nullopt;
    return (std::ostringstream() << file.rdbuf()).str();
}

void inspect_files(const Host& host) {
    expect(kind_of("scene.json", host) == InputKind::SceneFile);
    expect(check_effect("effect.json", host).parameters.at(0).name == "power");
    expect(check_scene("scene.json", {.model_loader = gltf_loader()}, host).cameras.at(1).name == "minimap");
    expect(!builtin_effects().empty() && !builtin_scenes().empty());
    for (const char* name : {"altar", "dust", "explosion", "fire", "gunshot", "magic", "missile", "rain", "snow",
                             "teleport", "torch", "water-bait", "water-fly", "water-net"})
        expect(!check_effect(name).parameters.empty());
    for (const char* name : {"arena", "floor"}) expect(check_scene(name).instances > 0);
    try {
        static_cast<void>(convert_effect("effect.json", host));
        expect(false);
    } catch (const Error& error) {
        expect(error.code() == ErrorCode::BadFile);
    }
}

void steer_plays(World& world) {
    const Effect effect = world.load_text(R"({"format": "brazier-effect", "version": 1, "parameters": {"count": 1},
        "emitters": [{"group": "few", "emit": {"count": "count"}}]})");
    world.set_budget("few", 4);
    world.set_focus(Vec3{0, 0, 0});
    world.set_wind({1, 0, 0});
    world.set_time_scale(2);
    const Play play = world.play(effect, {.position = {1, 0, 0}, .seed = 7, .event = 1}, {{"count", 1.0F}});
    expect(world.play(effect, {.event = 1}) == play);
    expect(world.teleport(play, {2, 0, 0}) && world.move(play, {3, 0, 0}, Quat{}, 2.0F) && world.set_speed(play, 2));
    world.update(0.25);
    expect(near(world.time(), 0.5) && near(world.inspect(play).value().time, 1));
    expect(near(world.read_particles().at(0).position.x, 3));
    expect(world.inspect().budgets.at(2).limit == 4 && world.events().empty());

    world.reload(effect, "effect.json");
    expect(world.info(effect).name == "kept");
    expect(world.set(play, "tint", Color::hex(0xff6600)) && world.seek(play, 2) && world.pause(play));
    expect(world.stop(play, Stop::Gently) && !world.finished(play));
    world.unload(effect);
    expect(world.finished(play) && !world.stop(play));
    world.set_time_scale(1);
}

void place_by_id(World& world) {
    Registry registry(world);
    registry.define_preset("mine", world.load("torch"));
    registry.map_resource("lamp", "mine");
    expect(registry.add("a", {.resource = "lamp", .color = Color::hex(0x3399ff)}) == Registry::Outcome::Added);
    expect(registry.move("a", {1, 0, 0}) == Registry::Outcome::Moved && registry.find("a"));
    expect(registry.inspect().at(0).preset == "mine");
    expect(registry.handle({.kind = RegistryEvent::Kind::Despawn, .id = "a"}) == Registry::Outcome::Removed);
    expect(registry.remove("a") == Registry::Outcome::UnknownId);
    registry.clear();
}

void arrange_scenery(World& world) {
    Scenery& scenery = world.scenery();
    const std::array outline = {Vec2{0, 0}, Vec2{1, 1}};
    for (const Geometry& shape : {make_plane(1, 2), make_disc(1, 8), make_ring(1, 2, 8), make_cylinder(1, 1, 2, 8),
                                  make_cone(1, 2, 8), make_sphere(1, 8), make_lathe(outline, 8)})
        world.remove_mesh(world.add_mesh(shape, {.simplify = true}));
    world.remove_mesh(scenery.add_model(load_gltf("wedge.gltf")));
    const Material material = scenery.add_material({.stone = Stone::flagstone()});
    scenery.set_material(material, {.color_map = {.image = std::make_shared<const Image>(load_image("checks.png"))}});
    const Light light = scenery.add_light({.position = {0, 2, 0}, .intensity = 3});
    scenery.set_light(light, {.range = 4});
    scenery.move_light(light, {0, 3, 0});
    scenery.set_environment({.sun = {.shadows = true}, .sky = {.backdrop = true}, .fog = {.density = 0.01F}});

    const Instance box = scenery.add({.mesh = world.add_mesh(make_box()), .material = material, .user_id = 7});
    scenery.set(box, {.scale = Vec3{2, 2, 2}});
    scenery.set_each(std::array{box}, std::array{InstanceChange{.layers = 3}});
    const Hit hit = scenery.pick_pixel(kEye.camera(1, false), {0, 0, 64, 64}, {32, 32}, {.layers = 2}).value();
    expect(hit.instance == box && hit.user_id == 7);
    const Tween tween = scenery.tween(box, {.position = Vec3{0, 3, 0}, .duration = 0.5, .easing = "backOut"});
    world.update(1);
    expect(scenery.ended_tweens()[0].tween == tween && near(scenery.get(box).value().position.y, 3));
    expect(near(scenery.pick({.origin = {0, 3, 5}}).value().distance, 4) && scenery.bounds().value().max.y >= 4);
    scenery.stop_tweens(std::array{box});
    scenery.remove(box);
    scenery.remove_light(light);
    scenery.remove_material(material);
    expect(!scenery.contains(box));
}

void shake_floor(World& world) {
    TileFloor floor(world, {.columns = 5, .rows = 5, .size = 1, .dust = world.load("dust")});
    expect(floor.count() == 25 && floor.tile_at({0, 0, 0}) == 12 && near(floor.position(13).x, 1));
    const std::vector<std::uint32_t> ring = floor.quake({.inner = 0, .seed = 1, .warning_seconds = 0.5});
    floor.doom(std::array{12U});
    floor.drop(std::array{13U});
    world.update(0.1);
    expect(ring.size() == 16 && floor.state(12) == TileState::Doomed && floor.state(13) == TileState::Dropping);
    floor.restore(ring);
    floor.restore_all();
    expect(floor.state(13) == TileState::Solid);
}

void draw_scene(Stage& stage) {
    World& world = stage.world();
    Scene scene(world, "scene.json", {.model_loader = gltf_loader(), .seed = 1});
    scene.restart();
    expect(scene.instances("ball").size() == 1 && scene.floor("tiles") != nullptr);
    world.update(0.1);
    scene.update();
    stage.resize(48, 32);
    stage.draw(kEye, {.raster = Raster::Quads});
    stage.draw_inset(scene.info().cameras.at(1).viewpoint, {0, 0, 8, 8});
    world.wait();
    expect(world.statistics().instances == 94 && world.statistics().instances_drawn > 0U && !world.device_lost());
    const Image image = stage.capture({.exposure = 1, .bloom = 0});
    expect(image.width == 48 && image.rgba.at((std::size_t{4} * 48 * 20) + 96) > 20 && encode_png(image).size() > 500);
    expect(stage.capture_light().size() == image.rgba.size() && !stage.adapter().name.empty());
}

}  // namespace

int main() try {
    const Host host{.read_file = read_file, .asset_folder = ".", .log = [](std::string_view) {}};
    const std::string functions = read_file("functions.wgsl").value();
    inspect_files(host);
    Stage stage(
        {.width = 64, .height = 64, .world = {.measure = true, .functions = {.text = functions}, .host = host}});
    steer_plays(stage.world());
    place_by_id(stage.world());
    arrange_scenery(stage.world());
    shake_floor(stage.world());
    draw_scene(stage);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}

// Run it in this folder. It ends with status 0 if all is as it was in release 0.2. It needs no GPU.
#include <brazier/brazier.hpp>
#include <brazier/gltf.hpp>
#include <cmath>
#include <iostream>
#include <source_location>

namespace {

using namespace brazier;

constexpr std::string_view kDot = R"({"format": "brazier-effect", "version": 1,
    "parameters": {"at": {"vector": [1, 1, 0]}, "width": {"default": 0.5, "max": 2}},
    "emitters": [{"emit": {"count": 1}, "life": 100, "motion": {"offset": "at"}, "size": "width"}]})";

void expect(bool holds, std::source_location where = std::source_location::current()) {
    if (!holds) throw std::logic_error("line " + std::to_string(where.line()) + " does not hold");
}

bool near(double a, double b) { return std::abs(a - b) < 5e-3; }
bool near(Vec3 a, Vec3 b) { return near(a.x, b.x) && near(a.y, b.y) && near(a.z, b.z); }

Effect load_emitters(World& world, const std::string& emitters) {
    return world.load_text(R"({"format": "brazier-effect", "version": 1, "emitters": [)" + emitters + "]}");
}

Vec3 place_of(World& world, Play play) { return world.read_particles(play).at(0).position; }

ListView front_view() {
    return {.camera = Viewpoint{.position = {0, 0, 10}}.camera(1, false), .viewport = {0, 0, 64, 64}};
}

void load_from_memory() {
    World world(WorldOptions{.host = {.root_folder = "."}, .tuning = Tuning{}, .waits_for_pipelines = true});
    expect(world.backend() == Backend::Cpu && world.host().root_folder == "." && world.limits().atlas_side >= 1024);
    const std::array<std::uint8_t, 4> pixel{255, 0, 0, 255};
    const NamedImage spark{.name = "spark", .bytes = pixel, .width = 1, .height = 1};
    const EffectSource source{.text = R"({"format": "brazier-effect", "version": 1, "include": [{"effect": "torch"}],
        "emitters": [{"name": "a", "sprite": {"texture": "spark"}}, {"sprite": {"texture": "/dome.png"}}]})",
                              .images = {&spark, 1}};
    const Effect effect = world.load(source);
    expect(world.info(effect).emitters.size() == 2 + check_effect("torch").emitters.size());
    expect(world.info(effect).warnings.empty() && check_effect(source, world.host()).emitters.at(0).name == "a");
    world.reload(effect, {.text = kDot});
    const ParameterInfo& width = world.info(effect).parameters.at(1);
    expect(width.clamps_max && !width.clamps_min && width.max == 2);
    expect(near(std::get<Vec3>(world.info(effect).parameters.at(0).initial), {1, 1, 0}));
    world.unload(effect);
    expect(!world.contains(effect) && !world.lifetime().expired());
}

void hear_cues() {
    World world(WorldOptions{});
    const Play play = world.play(world.add_effect(compile_effect("effect.json")), {.position = {1, 2, 3}});
    world.update(0.3);
    const std::span<const Cue> cues = world.cues();
    expect(cues.size() == 2 && cues[0].kind == Cue::Kind::Sound && cues[0].name == "boom" && cues[0].play == play);
    expect(cues[1].kind == Cue::Kind::Shake && cues[1].strength == 2 && near(cues[1].position, {1, 2, 3}));
    expect(near(cues[1].duration, 0.2) && near(cues[1].late, 0.05) && world.cues().empty());
    expect(world.count_particles(play).living.at(20) == 16);
    for (const double step : {0.1, 0.5}) {
        world.update(step);
        const std::span<const Cue> again = world.cues();
        expect(again.size() == 1 && again[0].kind == Cue::Kind::Flash && again[0].color.g == 0);
    }
}

void steer_plays() {
    World world(WorldOptions{});
    const Effect dot = world.load({.text = kDot});
    const Play play = world.play(dot, {.order = 1, .axis_scale = Vec3{-1, 3, 1}});
    world.update(-0.01);
    expect(world.time() == 0 && near(place_of(world, play), {-1, 3, 0}));
    expect(world.teleport(play, {0, 0, 0}, {}, Vec3{1, 1, 1}) && world.move(play, {1, 0, 0}, {}, Vec3{-2, 1, 1}));
    expect(world.set(play, "at", Vec3{2, 0, 1}) && world.set_order(play, 2));
    world.update(0.1);
    expect(near(place_of(world, play), {-3, 0, 1}));
    expect(world.set_effect(play, world.load({.text = kDot})) && near(place_of(world, play), {-3, 0, 1}));

    const Play next = world.replace(play, dot, {.hidden = true});
    expect(!world.contains(play) && world.inspect(next).value().hidden && world.read_particles().empty());
    expect(world.hide(next, false) && world.fade_out(next, 1));
    world.update(0.9);
    expect(world.contains(next));
    world.update(0.2);
    expect(!world.contains(next));

    const Effect stream = load_emitters(world, R"({"emit": {"rate": 10}, "life": 5})");
    const Play late = world.play(stream, {.time = 2.05, .catch_up = false});
    world.update(0.3);
    expect(world.count_particles(late).living.at(0) == 3 && world.stop(late, Stop::Suspend));
    world.update(6);
    expect(world.inspect(late).value().suspended && world.read_particles(late).empty() && world.seek(late, 1.05));
    expect(world.count_particles(late).living.at(0) == 10);
    world.stop_all(Stop::Fade);
    world.update(0.6);
    expect(world.activity().plays == 0);
}

void bend_a_surface() {
    World world(WorldOptions{});
    const std::array corners{Vec3{0, 0, 0}, Vec3{0, 0, 1}, Vec3{1, 0, 0}};
    const std::array<std::uint32_t, 12> joints{};
    const std::array<float, 12> weights{1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};
    const Mesh body = world.add_mesh({.positions = corners}, {.joints = joints, .weights = weights});
    const Effect effect = load_emitters(world, R"({"emit": {"bursts": [{"time": 0.5, "count": 1}]},
        "shape": {"type": "mesh", "positions": [[0, 0, 0], [0, 1, 0], [1, 0, 0]]}})");
    const Play play = world.play(effect, {.surface = body});
    expect(world.set_joints(play, std::array<float, 16>{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 5, 0, 1}));
    world.update(0.3);
    world.update(0.3);
    expect(near(place_of(world, play).y, 5));
}

void stand_in_for_the_gpu() {
    WorldOptions options{.backend = Backend::Cpu, .cpu = {.threads = 1}};
    options.cpu.run_jobs = [](std::uint32_t count, const std::function<void(std::uint32_t)>& job) {
        for (std::uint32_t n = 0; n < count; ++n) job(n);
    };
    options.cpu.motions = {{"lift", [](const MotionInput& particle) { return Vec3{0, particle.life, 0}; }}};
    options.cpu.collide = [](Vec3 from, Vec3 to) -> std::optional<SurfaceHit> {
        if (from.y >= 1 || to.y < 1) return std::nullopt;
        return SurfaceHit{.point = {to.x, 1, to.z}, .normal = {0, -1, 0}};
    };
    World world(options);
    world.play(load_emitters(world, R"({"emit": {"bursts": [{"count": 1}]}, "life": 8, "motion": {"function": "lift"},
        "collision": {"with": [{"type": "depth"}]}, "report": ["collision"]})"));
    world.update(0.6);
    const std::span<const ParticleEvent> events = world.events();
    expect(events.size() == 1 && std::abs(events[0].time - 0.5) < 0.03 && near(events[0].normal, {0, -1, 0}));
    expect(world.activity().meets_depth && world.events().empty());
}

void list_a_view() {
    World world(WorldOptions{});
    const Effect effect = load_emitters(world, R"({"emit": {"count": 3}, "size": 1,
        "sprite": {"texture": "quarters.png", "blend": "normal", "soft": 0.5}, "light": {"range": 2}})");
    const Play front = world.play(effect, {.position = {0, 0, 2}});
    world.play(effect, {.position = {0, 0, -2}});
    world.update(0.1);
    const float glass = 10;
    ListView view = front_view();
    view.options = {.color_space = ColorSpace::Display, .fog = {.density = 0.01F}, .half_resolution = true};
    view.splits = {&glass, 1};
    view.since = 0;
    view.rows_from_bottom = true;
    const DrawList list = world.draw_list(view);
    expect(list.records.size_bytes() == std::size_t{6} * 64 && list.commands.size() >= 2 && !list.uniforms.empty());
    const DrawCommand& last = list.commands.back();
    expect(list.commands.front().depth > glass && last.depth <= glass && last.first + last.count == 6);
    expect(last.blend == ListBlend::Premultiplied && last.reads_depth && !last.writes_depth && !last.reads_color);
    expect(last.vertices >= 6 && list.lights.size() == 6 && near(list.lights[0].range, 2));
    expect(list.atlas.is_new && list.looks.is_new && list.atlas.layers >= 1 && !list.atlas.patches.empty());
    const TexturePatch& patch = list.atlas.patches.front();
    expect(patch.bytes.size() == std::size_t{4} * patch.width * patch.height && patch.level < list.atlas.levels);

    view.since = list.revision;
    view.options.play_layers = 2;
    expect(world.set_layers(front, 2));
    const DrawList next = world.draw_list(view);
    expect(next.records.size() == 3 && !next.atlas.is_new && next.atlas.patches.empty());
    const std::vector<float> depths = world.play_depths(view.camera).metres;
    expect(depths.size() == 2 && near(depths[0] + depths[1], 20) && world.activity().shines);
    expect(list_shader(ShaderLanguage::Glsl330).vertex.starts_with("#version 330"));
    expect(list_shader(ShaderLanguage::GlslEs300).fragment.find("brazier_atlas") != std::string_view::npos);
    expect(list_shader(ShaderLanguage::Wgsl).vertex.find("fn vertex") != std::string_view::npos);
}

void keep_the_frame_rate() {
    World world(WorldOptions{});
    world.play(load_emitters(world, R"({"emit": {"count": 1000}, "size": 0.1})"));
    world.set_frame_budget({.seconds = 1.0 / 60, .least_share = 0.5F});
    for (int frame = 0; frame < 600; ++frame) {
        world.note_frame_time(0.05);
        world.update(1.0 / 60);
    }
    const std::size_t shown = world.draw_list(front_view()).records.size();
    expect(near(world.statistics().shown_share, 0.5) && shown > 400 && shown < 650);
}

void animate_a_crowd() {
    World world(WorldOptions{});
    Scenery& scenery = world.scenery();
    Model model = load_gltf("puppet.gltf");
    expect(model.lights.size() == 1 && !model.parts.at(0).skin.joints.empty());
    model.rig.clips.push_back({.name = "again", .channels = model.rig.clips.at(0).channels});
    const Mesh puppet = scenery.add_model(model);
    expect(scenery.clips(puppet).at(3).name == "animation_3" && scenery.clips(puppet).at(4).duration == 2);
    expect(scenery.joints(puppet).at(0) == "puppet");
    const Instance guard = scenery.add({.mesh = puppet, .position = {2, 0, 0}, .user_id = 7});
    const Mesh box = world.add_mesh(make_box());
    const Instance sword = scenery.add({.mesh = box});
    const Play torch = world.play(world.load({.text = kDot}), {}, {{"at", Vec3{}}});
    scenery.attach(sword, guard, {.joint = "hand"});
    expect(scenery.attach(torch, sword));
    scenery.play_clip(guard, "again", {.time = 0.1, .loop = false, .fade = 0.1, .age = 0.2});
    scenery.set_clip_speed(guard, 2);
    world.update(0.1);
    const Vec3 hand{1.2614F, -0.1302F, 0};
    expect(near(scenery.clip(guard).value().time, 0.5) && near(scenery.joint(guard, "hand").position, hand));
    expect(near(scenery.get(sword).value().position, hand) && near(place_of(world, torch), hand));
    scenery.detach(sword);
    scenery.detach(torch);
    world.update(1);
    const std::span<const ClipEnd> ends = scenery.ended_clips();
    expect(ends.size() == 1 && ends[0].instance == guard && ends[0].user_id == 7 && ends[0].name == "again");
    expect(near(scenery.get(sword).value().position, hand));
    scenery.stop_clips(guard);
    expect(!scenery.clip(guard));

    scenery.remove(guard);
    const DrawList list = world.draw_list(front_view());
    expect(list.batches.size() == 1 && list.batches[0].mesh == box && list.instances[0].instance == sword);
    const ListBatch& batch = list.batches[0];
    expect(scenery.triangles(batch.mesh, batch.level, batch.part).indices.size() == 36 && !batch.transparent);
    scenery.clear();
    expect(!scenery.contains(sword));
    const Scene alone(world, "puppet.gltf", {.model_loader = gltf_loader(), .clip = "hop"});
    expect(alone.info().clips.at(1).name == "hop");
}

// There is no context, so the calls after the first only have to compile and link.
void present_with_opengl() try {
    World world(WorldOptions{});
    const GlPointerLoader loader = [](const char*) -> void* { return nullptr; };
    GlPresenter presenter(world, loader, {.color_space = ColorSpace::Display, .soft = false, .distortion = false});
    presenter.draw({.camera = front_view().camera});
    const float glass = 10;
    const DrawList list = presenter.prepare({.camera = front_view().camera, .splits = {&glass, 1}});
    presenter.draw_behind(glass);
    presenter.draw_rest();
    presenter.draw_commands(0, static_cast<std::uint32_t>(list.commands.size()));
    presenter.forget_context();
    expect(false);
} catch (const Error& error) {
    expect(error.code() == ErrorCode::NoGpu);
}

}  // namespace

int main() try {
    load_from_memory();
    hear_cues();
    steer_plays();
    bend_a_surface();
    stand_in_for_the_gpu();
    list_a_view();
    keep_the_frame_rate();
    animate_a_crowd();
    present_with_opengl();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}

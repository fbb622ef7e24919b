#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "brazier/cpu.hpp"
#include "brazier/draw_list.hpp"
#include "brazier/effect.hpp"
#include "brazier/handle.hpp"
#include "brazier/host.hpp"
#include "brazier/math.hpp"
#include "brazier/mesh.hpp"
#include "brazier/scenery.hpp"
#include "brazier/view.hpp"

namespace brazier {

class RendererFactory;

/// A value for one of the parameters that an effect's file declares.
struct Parameter {
    std::string_view name;
    std::variant<float, Color, Vec3> value;  ///< Of the same kind as the parameter's initial value.
};

struct PlayOptions {
    Vec3 position{};  ///< Where it plays, in metres.
    Quat rotation{};  ///< How it is turned.
    float scale = 1;  ///< Multiplies its distances, speeds, forces and sizes in metres: 10^-9 to 10^9.
    std::optional<std::uint32_t> seed{};  ///< One seed, one look, on every machine. Default: the next of a sequence.
    double time = 0;                      ///< Begin this many seconds in. Below zero, it waits.
    float speed = 1;                      ///< Seconds of the play for each second of the world: 0 to 1,000.
    Mesh surface{};                       ///< Takes the place of the triangles in the effect's mesh shapes.
    bool keep = false;                    ///< Stay after finishing, so that it can be sought again.
    /// If any are given, it plays at each of these offsets from its position, with other random numbers, for
    /// 20 bytes a place. They are culled, steered and budgeted as one. At most 2^20.
    std::span<const Vec3> places{};
    int priority = 0;  ///< Short of budget, it takes particles from plays with a lower one.
    /// Unless zero, a key for the game's event. Another play with it starts nothing, and returns this one's handle.
    /// The latest 4,096 keys are remembered, for 10 seconds.
    std::uint64_t event = 0;
    bool suppress = false;  ///< Start nothing and give a null handle, but remember the key.
    /// A play with a higher one is drawn over those with a lower, whatever their depths: -63 to 63.
    int order = 0;
    /// Takes the place of `scale`, with one for each of the play's own axes. Below zero, it mirrors. None may be zero.
    std::optional<Vec3> axis_scale{};
    bool hidden = false;       ///< Begin as `World::hide` leaves a play.
    std::uint32_t layers = 1;  ///< As for `World::set_layers`.
    /// With false, nothing is born before `time`, so it can take over from a play that has been stopped gently. A
    /// series of shots that has begun by then is left out whole, and a population is there from the start.
    bool catch_up = true;
};

enum class Stop : std::uint8_t {
    Now,     ///< Its particles vanish.
    Gently,  ///< No more are born, and the play ends when the last has died.
    Fade,    ///< It fades out in half a second.
    /// No more are born, but the play stays, for `seek` to go on with. It does nothing to one that is stopping already.
    Suspend,
};

/// WGSL, and a name for it in errors.
struct ShaderText {
    std::string_view name = "wgsl";
    std::string_view text{};
};

/// What each way of drawing costs on a device, in nanoseconds. A world measures it, and `Raster::Auto` chooses by it.
/// The defaults are a guess, which takes quads for nearly everything.
struct Tuning {
    std::uint32_t setup = 0;  ///< A hash of the adapter's name and the target that it holds for. Zero suits any.
    float quad = 1, quad_pixel = 0.02F;  ///< For each sprite that is drawn as a quad, and each pixel that it covers.
    float tile = 2, tile_pixel = 0.04F;  ///< The same for a sprite that compute shaders draw in screen tiles.
    /// The same for a sprite that a compute shader adds straight to its pixels.
    float splat = 0.2F, splat_pixel = 0.04F;
    float composite_pixel = 0.002F;  ///< To lay a pixel of tiles or splats over the target.
};

/// A limit on the time of the game's whole frame, which Brazier tries to hold by showing fewer particles.
struct FrameBudget {
    double seconds = 0;        ///< The longest that a frame should take: 0 to 1. Zero is no limit.
    float least_share = 0.2F;  ///< This share of a play's particles always shows: 0 to 1.
};

struct WorldOptions {
    TargetFormat target{};  ///< The formats of the textures that its views draw into. Pipelines are built for them.
    std::string_view adapter{};  ///< Its name, so that another's `tuning` is not taken, and Arm's GPUs are not overrun.
    /// At most 2^30, and it costs no memory until it is used. The default stands for 2^24, or on the CPU for 2^22.
    std::uint32_t particle_budget = ~0U;
    std::uint64_t gpu_byte_budget = 0;  ///< Unless zero, a call that would hold more fails for want of memory.
    bool measure = false;               ///< Fill the GPU's part of the statistics, at some cost in speed.
    SceneryOptions scenery{};           ///< How much room it has for instances, lights and shadows.
    /// Functions that effects can name: each `fn (MotionInput) -> vec3f` and `fn (LookInput) -> vec4f`.
    ShaderText functions{};
    Host host{};  ///< Where files come from, and where warnings go.
    /// Whether the GPU or the CPU works out the particles. By default, the GPU if it can.
    Backend backend = Backend::Auto;
    CpuOptions cpu{};  ///< The threads and callbacks of the CPU back end.
    /// What `World::tuning` gave in an earlier run. Unless it is for this adapter and target, the world measures anew.
    std::optional<Tuning> tuning{};
    /// A load or a frame that needs a pipeline which is still being built waits for it, and nothing stands in. It suits
    /// tools and tests.
    bool waits_for_pipelines = false;
};

/// What a world's device can hold.
struct WorldLimits {
    /// Pixels across a layer of the texture that holds all images, and so across one image.
    std::uint32_t atlas_side = 0;
    std::uint32_t instances = 0;    ///< The most instances of scenery.
    std::uint32_t target_side = 0;  ///< Pixels across the largest picture that it can draw.
};

/// Calls, uploads and creations are counted from the start of the latest update. What is optional needs the option
/// `measure`, and arrives a few frames late.
struct Statistics {
    std::uint32_t plays = 0, instances = 0, lights = 0;  ///< How many it has. The lights are those of the scenery.
    std::uint64_t dropped = 0;  ///< Particles that budgets withhold, and what a view left out lest the GPU stall.
    /// That were left out of the queue of events. It adds up until the first update after the queue is read.
    std::uint32_t events_dropped = 0;
    std::uint64_t gpu_bytes = 0;  ///< Buffers and textures that the world holds.

    std::uint32_t draw_calls = 0;             ///< Full-screen and shadow passes aside.
    std::uint32_t dispatches = 0;             ///< Runs of compute shaders.
    std::uint64_t upload_bytes = 0;           ///< Sent to the GPU's buffers and textures.
    std::uint32_t pipelines_created = 0;      ///< Each may cost a shader's compilation.
    std::uint32_t gpu_resources_created = 0;  ///< GPU objects other than pipelines, such as buffers and textures.

    std::optional<std::uint32_t> particles;        ///< Alive, in view or not, in plays that are not hidden.
    std::optional<std::uint32_t> particle_lights;  ///< Those of them that shine.
    std::optional<std::uint32_t> instances_drawn;  ///< That passed culling, summed over the views.
    std::optional<std::uint32_t> full_clusters;    ///< Parts of the view that left out lights, for want of room.
    std::optional<double> gpu_ms;                  ///< All views. Needs the device's timestamp-query feature.

    /// Below 1, large sprites would have stalled the GPU, and are shaded at this fraction of the view's width. It
    /// arrives a few frames late.
    float sprite_resolution = 1;
    std::uint32_t ended_tweens_dropped = 0;  ///< As `events_dropped`, for the queue of ended tweens.
    /// Below 1, the frame budget shows only this share of the least important plays' particles.
    float shown_share = 1;
    bool is_compiling = false;  ///< Pipelines are still being built, so frames may be slower than they will be.
    std::uint32_t ended_clips_dropped = 0;  ///< As `events_dropped`, for the queue of ended clips.
};

struct PlayReport {
    Play play;
    Effect effect;
    Transform transform;  ///< Where it is, and how it is turned and scaled.
    double time = 0;      ///< Seconds on its own clock. Below zero, it has not begun.
    bool paused = false;
    std::uint64_t particles = 0;  ///< The most that it can have alive at once.
    std::uint64_t dropped = 0;    ///< How many more it would have alive now, but for a budget.
    bool hidden = false;
    bool suspended = false;  ///< And neither sought nor stopped since.
};

struct BudgetReport {
    std::string group;                   ///< Empty for the whole world.
    std::optional<std::uint64_t> limit;  ///< Absent for a group that has none.
    std::uint64_t used = 0;              ///< What can be alive now.
    std::uint64_t free = 0;              ///< What a new play could still get.
    std::uint64_t dropped = 0;           ///< What this limit withholds. Raise it to get them.
};

/// All of a frame's GPU passes that have one name. Names are for people, and may change.
struct PassReport {
    std::string name;
    double gpu_ms = 0;  ///< Milliseconds that they took on the GPU, added up.
};

/// What a world has to draw, for a host that chooses how to draw each view.
struct Activity {
    std::uint32_t plays = 0, instances = 0;  ///< How many the world has, in view or not.
    std::uint64_t particles = 0;             ///< The most that are alive.
    bool is_lit = false;                     ///< Some particles are shaded by lights.
    bool shines = false;                     ///< Some particles are lights themselves.
    bool meets_depth = false;  ///< Some particles collide with a view's depth, which they cannot in a draw list.
};

struct PlayDepths {
    std::vector<float> metres;  ///< In any order.
};

struct Inspection {
    std::vector<PlayReport> plays;
    /// The world's, then "blended", then each group's. "simulation memory" follows while there is too little of that.
    std::vector<BudgetReport> budgets;
    std::vector<PassReport> passes;  ///< The parts of the statistics' GPU time.
};

struct Particle {
    Play play;
    std::uint32_t emitter = 0;    ///< Its place in the file.
    std::uint32_t id = 0;         ///< A hash that stays the same from birth to death.
    Vec3 position;                ///< In the world.
    Vec3 size;                    ///< Full width.
    bool size_in_pixels = false;  ///< `size` is in pixels, and not in metres.
    Color color;                  ///< In the file's own numbers, with opacity in `a`.
    float rotation = 0;           ///< Degrees.
    float frame = 0;              ///< Of its flipbook.
    float age = 0, life = 0;      ///< Seconds since its birth, and from its birth to its death.
};

struct ParticleCounts {
    std::vector<std::uint32_t> living;  ///< For each emitter of a play's effect. It is empty for a stale handle.
};

/// Something that happened to a particle whose emitter has "report". Vectors are in the world.
struct ParticleEvent {
    enum class Kind : std::uint8_t { Birth, Death, Collision };

    Kind kind = Kind::Birth;
    Play play;                  ///< It may have ended since.
    std::uint32_t emitter = 0;  ///< Its place in the file.
    std::uint32_t id = 0;       ///< The particle's: a hash that stays the same from birth to death.
    double time = 0;            ///< On the play's clock.
    Vec3 position, velocity;    ///< The particle's, in metres and metres a second.
    Vec3 normal;                ///< Of what it hit, or up.
};

/// What an effect asks of the game, at a time that its file gives. Brazier does none of it by itself.
struct Cue {
    enum class Kind : std::uint8_t { Shake, Flash, Sound };

    Kind kind = Kind::Shake;
    std::string name;    ///< Such as which sound. It may be empty.
    Play play;           ///< It may have ended since.
    Vec3 position;       ///< The play's.
    float strength = 1;  ///< How hard to shake, or how bright or loud to be, as its file says. The game picks the unit.
    float duration = 0;  ///< Seconds.
    Color color;         ///< Of a flash, in the file's own numbers.
    double late = 0;     ///< Seconds of the play's that had passed since its time, when the update ended.
};

/// Effects, scenery and the GPU state that draws them. Use a world from one thread at a time.
///
/// Bad arguments throw `Error`. Plays end by themselves, so a stale `Play` is no fault of the
/// caller's: a call that is given one does nothing, and its result says so.
class BRAZIER_API World {
public:
    /// Builds the pipelines of analytic sprites, measures the device, and leaves threads building the rest. That takes
    /// a few seconds with a cold shader cache. Meanwhile the CPU plays what needs them. It holds a reference to the
    /// host's device.
    explicit World(WGPUDevice device, const WorldOptions& options = {});
    /// A world with no device, for any graphics API or a server. With `Backend::WebGpu`, it is as if its device were
    /// lost until `replace_device` gives it one.
    explicit World(const WorldOptions& options);
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    World(World&&) = delete;
    World& operator=(World&&) = delete;
    /// Frees all that the world has loaded and made.
    ~World();

    /// The host that it was made with.
    [[nodiscard]] const Host& host() const;
    /// How much this world can hold.
    [[nodiscard]] WorldLimits limits() const;
    /// Never `Auto`.
    [[nodiscard]] Backend backend() const;
    /// To save, and give to a later world. Absent if there is no device, or it has not been measured.
    [[nodiscard]] std::optional<Tuning> tuning() const;
    /// Expires when the world is destroyed, so that what refers to the world can tell. It keeps nothing alive.
    [[nodiscard]] std::weak_ptr<const void> lifetime() const;

    /// `input` is a built-in's name, or the path of an effect file or three.quarks export. A path has a dot or a slash.
    [[nodiscard]] Effect load(std::string_view input);
    /// From text, or with images, in memory.
    [[nodiscard]] Effect load(const EffectSource& source);
    /// `path` names the text in errors, and textures are looked for beside it.
    [[nodiscard]] Effect load_text(std::string_view text, std::string_view path = "effect");
    /// Loads what `compile_effect` has read.
    [[nodiscard]] Effect add_effect(const EffectData& data);
    /// Its plays go on from the same instant, in the new form. On an error the old form stays.
    void reload(Effect effect, std::string_view input);
    /// Reloads it from text, or with images, in memory.
    void reload(Effect effect, const EffectSource& source);
    /// Stops its plays at once.
    void unload(Effect effect);
    /// False for a stale handle.
    [[nodiscard]] bool contains(Effect effect) const;
    /// Valid until the effect is reloaded or unloaded.
    [[nodiscard]] const EffectInfo& info(Effect effect) const;

    /// Copies the triangles, for instances or as a play's surface.
    [[nodiscard]] Mesh add_mesh(const MeshData& data, const MeshOptions& options = {});
    /// Plays and instances that use it keep it.
    void remove_mesh(Mesh mesh);

    /// The first call builds every pipeline that scenery will use, so make it at start-up. With a device, the
    /// target needs depth.
    [[nodiscard]] Scenery& scenery();

    /// To fire and forget, drop the result: a play that does not loop frees itself.
    Play play(Effect effect, const PlayOptions& options = {}, std::span<const Parameter> parameters = {});
    Play play(Effect effect, const PlayOptions& options, std::initializer_list<Parameter> parameters) {
        return play(effect, options, std::span(parameters.begin(), parameters.size()));
    }
    /// As `play`, with the budget of `old`, which it then stops. If it throws or starts nothing, `old` goes on.
    Play replace(Play old, Effect effect, const PlayOptions& options = {}, std::span<const Parameter> parameters = {});

    /// Travels there during the next update, with births spread along the way. What is absent stays as it is.
    bool move(Play play, Vec3 position, std::optional<Quat> rotation = {}, std::optional<float> scale = {});
    /// Is there at once, with no births between the two places.
    bool teleport(Play play, Vec3 position, std::optional<Quat> rotation = {}, std::optional<float> scale = {});
    // These two are templates only so that a scale of `{}` picks the two above.
    /// As `move`, with a scale for each of the play's own axes. Below zero, it mirrors. None may be zero.
    template <class = void>
    bool move(Play play, Vec3 position, std::optional<Quat> rotation, Vec3 axis_scale) {
        return place(play, position, rotation, axis_scale, false);
    }
    /// As `teleport`, with a scale for each of the play's own axes.
    template <class = void>
    bool teleport(Play play, Vec3 position, std::optional<Quat> rotation, Vec3 axis_scale) {
        return place(play, position, rotation, axis_scale, true);
    }

    /// Living particles change their looks at once, and keep the motion that they were born with.
    bool set(Play play, std::string_view parameter, std::variant<float, Color, Vec3> value);
    /// Bends a surface that has joints, for the births of the next update and after. Each joint has 16 numbers: the
    /// columns of a matrix from the mesh's space to the play's.
    bool set_joints(Play play, std::span<const float> matrices);
    /// Stops a play's clock, or with false lets it go on. The play is still drawn.
    bool pause(Play play, bool paused = true);
    /// A hidden play draws and lights nothing. It goes on in time, and its events still come.
    bool hide(Play play, bool hidden = true);
    /// Only views whose `play_layers` have one of these bits show it. Its lights shine in all.
    bool set_layers(Play play, std::uint32_t layers);
    /// A play with a higher one is drawn over those with a lower, whatever their depths: -63 to 63.
    bool set_order(Play play, int order);
    /// It goes on from the same instant as a play of another effect, with the values of the parameters that both have.
    bool set_effect(Play play, Effect effect);
    /// Seconds of the play for each second of the world: 0 to 1,000.
    bool set_speed(Play play, float speed);
    /// Shows the play as if it had always had its present place and parameters. Undoes a gentle stop.
    bool seek(Play play, double time);
    /// Ends a play: at once, or gently so that its particles live out their lives, or with a fade.
    bool stop(Play play, Stop how = Stop::Now);
    /// Fades it to nothing in so many seconds of the world's time, and then ends it. Of two fades, the sooner end wins.
    bool fade_out(Play play, double seconds);
    /// Stops every play, and forgets their `event` keys. All that is loaded stays.
    void stop_all(Stop how = Stop::Now);
    /// False for a stale handle.
    [[nodiscard]] bool contains(Play play) const;
    /// True once no particle is left or to come, and for a stale handle.
    [[nodiscard]] bool finished(Play play) const;
    /// Absent for a stale handle.
    [[nodiscard]] std::optional<PlayReport> inspect(Play play) const;
    /// Reports on every play, every budget and the GPU's passes.
    [[nodiscard]] Inspection inspect() const;
    /// It takes constant time.
    [[nodiscard]] Activity activity() const;
    /// How far ahead of the camera each play that is not hidden stands, to choose the slabs of a view by.
    [[nodiscard]] PlayDepths play_depths(const Camera& camera) const;

    /// Limits the particles of all emitters that name `group`. "" is the whole world, and "blended" all that is sorted.
    /// Particles that are alive stay so. If it is raised, plays that were cut get theirs in the next update.
    void set_budget(std::string_view group, std::uint32_t particles);
    /// Among plays of one priority, one that is short of budget takes from those at least twice as far from here.
    void set_focus(std::optional<Vec3> position);
    /// While frames take longer, it thins plays smoothly, from the lowest priority up. When they are quick again, the
    /// particles come back. A frame's time is the step that `update` is given.
    void set_frame_budget(const FrameBudget& budget);
    /// For a game whose step is fixed, or that has a better measure. The next update goes by this, and not by its step.
    void note_frame_time(double seconds);
    /// Metres a second. It carries the particles of emitters that have "wind".
    void set_wind(Vec3 velocity);
    /// Multiplies the time step of every update: 0 to 1,000.
    void set_time_scale(float scale);

    /// Begins a frame, `seconds` after the last. A step back of less than a second counts as zero.
    void update(double seconds);
    /// Seconds that updates have added up to, after scaling.
    [[nodiscard]] double time() const;
    /// Records one view between the host's own passes. Submit `encoder` before the next update,
    /// and draw at most 64 views before submitting.
    void draw(WGPUCommandEncoder encoder, const View& view);
    /// What one view shows, culled and sorted, for the host to draw. The CPU works it out, on either back end.
    [[nodiscard]] DrawList draw_list(const ListView& view);

    /// Takes all that have come back from the GPU since the last call, which they do two or three frames after they
    /// happen. Each comes once. Valid until the next update or wait.
    [[nodiscard]] std::span<const ParticleEvent> events() const;
    /// Takes the cues that updates have passed since the last call, or the latest 1,024. Valid until the next update.
    [[nodiscard]] std::span<const Cue> cues() const;
    /// Counts of plays, particles, draws and memory, for the latest frame.
    [[nodiscard]] Statistics statistics() const;

    /// While it is, calls go on working, but `draw` records nothing and the GPU gives nothing back.
    [[nodiscard]] bool device_lost() const;
    /// Makes all that was on the old device anew, with `adapter` as in `WorldOptions`. Handles stay valid, and each
    /// play is where its time puts it. Call it between frames. If it fails, the world is as if its device were lost.
    void replace_device(WGPUDevice device, std::string_view adapter = {});

    // For tools and tests. These wait for the GPU, so call them after submitting, and never in a game's frame.

    /// Brings the events, and the GPU's part of `Statistics`, up to date.
    void wait();
    /// Every living particle of the plays that are not hidden, as the back end computes it. It waits for the GPU, if
    /// that is the back end, which a browser cannot.
    [[nodiscard]] std::vector<Particle> read_particles();
    /// Those of one play. On the CPU back end, it costs about as much as drawing that play.
    [[nodiscard]] std::vector<Particle> read_particles(Play play);
    /// How many of those there are.
    [[nodiscard]] ParticleCounts count_particles(Play play);

private:
    friend class Stage;  // It brings a renderer of its own.
    BRAZIER_HIDDEN World(std::optional<WGPUDevice> device, const WorldOptions& options,
                         std::unique_ptr<RendererFactory> factory);
    bool place(Play play, Vec3 position, std::optional<Quat> rotation, std::optional<Vec3> axis_scale, bool at_once);

    struct BRAZIER_HIDDEN Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace brazier

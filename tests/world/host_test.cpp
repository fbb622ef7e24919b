// A host that owns the device, the encoder and the targets.
#include <glm/ext/matrix_float4x4.hpp>

#include "gpu/connection.h"
#include "gpu/encoder.h"
#include "gpu/readback.h"
#include "support/support.h"

namespace brazier::test {
namespace {

constexpr std::uint32_t kSide = 64;
constexpr Viewpoint kEye{.position = {.x = 0, .y = 0, .z = 4}, .near_plane = 1, .far_plane = 20};

/// Red lies in front of the plane z = 0, green behind it, and blue behind it with no depth test.
constexpr std::string_view kThreeSquares = R"(
    {"emit": {"count": 1}, "size": 1, "position": [0, 0, 0.1], "color": "#f00", "sprite": {"look": "plain"}},
    {"emit": {"count": 1}, "size": 1, "position": [0, 0, -0.1], "color": "#0f0", "sprite": {"look": "plain"}},
    {"emit": {"count": 1}, "size": 1, "position": [0, 0, -0.1], "color": "#00f", "sprite": {"look": "plain", "depthTest": false}})";

class Host {
public:
    explicit Host(const TargetFormat& format, bool measure = false)
        : format_(format), world_(connection_.device(), steady({.target = format, .measure = measure})) {
        world_.play(world_.load_text(effect_file(kThreeSquares)));
        const auto target = [this](gpu::Format texels, std::uint32_t samples) {
            return device_.texture({.label = "host",
                                    .format = texels,
                                    .width = kSide,
                                    .height = kSide,
                                    .samples = samples,
                                    .target = true});
        };
        color_ = target(gpu::to_format(format.color), format.samples);
        if (format.samples > 1) resolved_ = target(gpu::to_format(format.color), 1);
        if (const auto depth = gpu::to_format(format.depth)) depth_ = target(*depth, format.samples);
    }

    [[nodiscard]] View view(const Viewpoint& eye, Raster raster,
                            Viewport viewport = {.width = kSide, .height = kSide}) const {
        const auto handle = [](const gpu::Texture& texture) {
            return gpu::from_ref<WGPUTextureView>(texture.view.ref());
        };
        return {.camera = eye.camera(1, format_.reversed_depth),
                .viewport = viewport,
                .color = handle(color_),
                .resolve = handle(resolved_),
                .depth = handle(depth_),
                .options = {.raster = raster}};
    }

    /// Draws over a wall at z = 0 as the first view sees it, in one submit, and returns the pixels.
    std::vector<std::uint32_t> frame(const std::vector<View>& views) {
        const vec4 wall = std::bit_cast<glm::mat4>(views[0].camera.projection) * vec4(0, 0, -4, 1);
        gpu::Readback readback(device_, "host", std::uint64_t{4} * kSide * kSide);
        gpu::Encoder encoder(device_);
        encoder.empty_pass({.label = "wall",
                            .color = color_.view.ref(),
                            .depth = depth_.view.ref(),
                            .clear_color = true,
                            .clear_depth = wall.z / wall.w});
        world_.update(0.01);
        for (const View& each : views) world_.draw(gpu::from_ref<WGPUCommandEncoder>(encoder.ref()), each);
        encoder.copy(
            {.texture = (format_.samples > 1 ? resolved_ : color_).texture.ref(), .width = kSide, .height = kSide},
            readback.buffer(), 4 * kSide);
        encoder.submit();
        std::vector<std::uint32_t> pixels(std::size_t{kSide} * kSide);
        readback.read_now(std::as_writable_bytes(std::span(pixels)));
        connection_.check();
        return pixels;
    }

    World& world() { return world_; }

private:
    TargetFormat format_;
    gpu::Connection connection_{{}, true, false};
    gpu::Device device_{connection_.device()};
    World world_;
    gpu::Texture color_, resolved_, depth_;
};

TEST(Host, ItsDepthHidesSpritesOnBothRasterisers) {
    const std::vector<TargetFormat> formats = {
        {.color = ColorFormat::Rgba8Unorm, .depth = DepthFormat::Depth24Plus},
        {.color = ColorFormat::Bgra8UnormSrgb, .depth = DepthFormat::Depth32Float, .reversed_depth = true},
        {.color = ColorFormat::Rgba8Unorm, .depth = DepthFormat::Depth32Float, .samples = 4},
        {.color = ColorFormat::Rgba8Unorm, .depth = DepthFormat::Depth16Unorm, .depth_bindable = false},
    };
    Viewpoint orthographic = kEye;
    orthographic.ortho_height = 3;
    for (const TargetFormat& format : formats) {
        Host host(format);
        for (const Raster raster : {Raster::Quads, Raster::Compute}) {
            for (const Viewpoint& eye : {kEye, orthographic})
                EXPECT_EQ(host.frame({host.view(eye, raster)})[(32 * kSide) + 32], 0x00ff00ffU);
        }
    }
}

TEST(Host, ATargetOfFractionsClampsFireBeforeSmokeHidesItOnEveryPath) {
    // The blue in the middle was in the target before, so it is clamped with the fire that is added to it.
    constexpr std::string_view kFireBehindSmoke =
        R"({"emit": {"count": 3}, "size": 9, "color": [0, 0.5, 0.25], "sprite": {"look": "plain"}},
           {"emit": {"count": 1}, "size": 9, "position": [0, 0, 1], "color": [0, 0, 0, 0.75], "sprite": {"look": "plain", "blend": "normal"}})";
    for (const std::uint32_t samples : {1U, 4U}) {
        Host host({.color = ColorFormat::Rgba8Unorm, .samples = samples});
        host.world().play(host.world().load_text(effect_file(kFireBehindSmoke, R"("colorSpace": "linear",)")),
                          {.layers = 2});
        for (const Raster raster : {Raster::Quads, Raster::Compute}) {
            std::vector views(2, host.view(kEye, raster));
            views[0].options.play_layers = 1;
            views[1].options.play_layers = 2;
            const auto pixels = host.frame(views);
            EXPECT_NEAR((pixels[0] >> 8U) & 255U, 64, 1);
            EXPECT_NEAR((pixels[0] >> 16U) & 255U, 48, 1);
            EXPECT_NEAR((pixels[(32 * kSide) + 32] >> 16U) & 255U, 64, 1);
        }
    }
}

TEST(Host, AViewCanClearItsTargets) {
    Host host({.color = ColorFormat::Rgba8Unorm, .depth = DepthFormat::Depth32Float});
    for (const bool has_scenery : {false, true}) {
        if (has_scenery)
            host.world().scenery().add({.mesh = host.world().add_mesh(make_sphere(0.2F)), .position = {1, 1, -1}});
        for (const Raster raster : {Raster::Quads, Raster::Compute}) {
            std::vector views(2, host.view(kEye, raster));
            views[0].viewport = {.width = 8, .height = 8};
            views[1].clear = true;
            const auto pixels = host.frame(views);
            EXPECT_EQ(pixels[(4 * kSide) + 4], 0U);
            EXPECT_EQ(pixels[(32 * kSide) + 32], 0x00ffffffU) << "the wall no longer hides the green";
        }
    }
}

TEST(Host, OneUpdateServesSeveralViews) {
    Host host({.color = ColorFormat::Rgba8Unorm});
    const Viewpoint away{.position = kEye.position, .target = {.x = 0, .y = 0, .z = 9}};
    for (const Raster raster : {Raster::Quads, Raster::Compute}) {
        const auto pixels = host.frame({host.view(kEye, raster, {.x = 0, .y = 0, .width = 32, .height = 32}),
                                        host.view(away, raster, {.x = 32, .y = 0, .width = 32, .height = 32}),
                                        host.view(kEye, raster, {.x = 16, .y = 40, .width = 16, .height = 16}),
                                        host.view(kEye, raster, {})});
        EXPECT_EQ(pixels[(16 * kSide) + 16], 0x00ffffffU);
        EXPECT_EQ(pixels[(16 * kSide) + 48], 0U);
        EXPECT_EQ(pixels[(48 * kSide) + 24], 0x00ffffffU);
    }
}

TEST(Host, AViewIsTheSameAfterOneOfAnotherSize) {
    Host host({.color = ColorFormat::Rgba8Unorm});
    const auto draw = [&host](std::uint32_t side) {
        return host.frame({host.view(kEye, Raster::Compute, {.width = side, .height = side})});
    };
    for (const std::uint32_t before : {64U, 16U, 40U}) {
        for (const std::uint32_t side : {16U, 32U, 48U, 64U}) {
            draw(before);
            const std::vector<std::uint32_t> first = draw(side);
            EXPECT_EQ(first[(side / 2 * kSide) + (side / 2)], 0x00ffffffU) << side << " after " << before;
            EXPECT_TRUE(first == draw(side)) << side << " after " << before;
        }
    }
}

TEST(Host, ABadViewIsRefusedBeforeAnythingIsRecorded) {
    Host host({.color = ColorFormat::Rgba8Unorm, .depth = DepthFormat::Depth32Float});
    View no_depth = host.view(kEye, Raster::Auto);
    no_depth.depth = nullptr;
    EXPECT_TRUE(mentions(refusal(ErrorCode::BadArgument, [&] { host.frame({no_depth}); }), "depth target"));
    View not_finite = host.view(kEye, Raster::Auto);
    not_finite.camera.view[3] = NAN;
    EXPECT_TRUE(mentions(refusal(ErrorCode::BadArgument, [&] { host.frame({not_finite}); }), "finite"));
    EXPECT_EQ(host.world().statistics().dispatches, 0U);
}

TEST(Host, HiddenInstancesAreLeftOutWithOrdinaryDepthAndInPartOfATarget) {
    Host host({.color = ColorFormat::Rgba8Unorm, .depth = DepthFormat::Depth24Plus}, true);
    World& world = host.world();
    const Mesh box = world.add_mesh(make_box());
    world.scenery().add({.mesh = box, .position = {0, 0.6F, 1}, .scale = {2, 1, 0.1F}});
    for (const float y : {0.7F, -0.7F})
        world.scenery().add({.mesh = box, .position = {0, y, 0.5F}, .scale = {0.2F, 0.2F, 0.2F}});
    View view = host.view(kEye, Raster::Quads, {.x = 20, .y = 24, .width = 40, .height = 40});
    view.options.effects = false;
    const std::vector<std::uint32_t> whole = host.frame({view});
    view.options.occlusion = Occlusion::On;
    EXPECT_EQ(host.frame({view}), whole);
    world.wait();
    EXPECT_EQ(world.statistics().instances_drawn, 2U);
}

}  // namespace
}  // namespace brazier::test

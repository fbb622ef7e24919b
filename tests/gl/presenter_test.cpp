// The OpenGL presenter, through Mesa.
#include <brazier/brazier.h>

#include <algorithm>
#include <bit>
#include <glm/ext/matrix_clip_space.hpp>
#include <map>

#include "gl/context.h"
#include "host_memory.h"

namespace brazier::test {
namespace {

constexpr float kAspect = static_cast<float>(kWidth) / kHeight;
constexpr Viewpoint kEye{.position = {.x = 0.6F, .y = 0.3F, .z = 3.3F}, .near_plane = 0.5F, .far_plane = 50};

/// As a game has it: with depth from -1 to 1.
Camera gl_camera(bool reversed = false) {
    const glm::mat4 projection =
        glm::perspectiveRH_NO(glm::radians(kEye.fov), kAspect, reversed ? kEye.far_plane : kEye.near_plane,
                              reversed ? kEye.near_plane : kEye.far_plane);
    return {.view = kEye.camera(kAspect, false).view, .projection = std::bit_cast<Mat4>(projection)};
}

void play_every_shape(World& world) {
    world.play(world.load("tests/data/drawn.json"), {.seed = 1});
    world.play(world.load("fire"), {.position = {0.4F, -1.3F, 0.5F}, .scale = 2, .seed = 1});
    world.update(1.2);
}

/// Gives the WebGPU back end's pictures.
struct Reference {
    explicit Reference(std::uint32_t samples)
        : stage({.width = kWidth, .height = kHeight, .samples = samples, .portable = true}) {
        play_every_shape(stage.world());
    }

    Image picture(ColorSpace space) {
        stage.draw(kEye, {.color_space = space, .raster = Raster::Quads});
        return to_image(stage.capture_light(), space);
    }

    Stage stage;
};

void clear(float depth = 1) {
    glClearBufferfv(GL_DEPTH, 0, &depth);
    glClear(GL_COLOR_BUFFER_BIT);
}

std::array<int, 3> pixel_of(const Image& image, std::uint32_t x = kWidth / 2, std::uint32_t y = kHeight / 2) {
    const std::size_t at = 4 * ((std::size_t{y} * kWidth) + x);
    return {image.rgba.at(at), image.rgba.at(at + 1), image.rgba.at(at + 2)};
}

class Gl : public testing::TestWithParam<Profile> {
protected:
    [[nodiscard]] static bool is_es() { return GetParam() == Profile::Es30; }

    static Image picture(GlPresenter& by, GLenum format = GL_RGBA8) {
        clear();
        by.draw({.camera = gl_camera()});
        return read_target(format);
    }
    void play_square(std::string_view color, float z, std::string_view more = R"("blend": "normal")") {
        world.play(world.load_text(
            effect_file(concat(R"({"emit": {"count": 1}, "life": 9, "size": 2, "color": ")", color,
                               R"(", "position": [0, 0, )", z, R"(], "sprite": {"look": "plain", )", more, "}}"))));
        world.update(0.1);
    }

    std::optional<Context> context{GetParam()};
    World world{WorldOptions{}};
    GlPresenter presenter{world, eglGetProcAddress};
};

TEST_P(Gl, EveryShapeAndBlendLooksAsOnWebGpuInEachKindOfTarget) {
    play_every_shape(world);
    Reference reference(1);
    const Image display = reference.picture(ColorSpace::Display);
    EXPECT_GE(psnr(picture(presenter), display), 45) << "the window";
    bind_new_target(GL_RGB8, GL_DEPTH_COMPONENT16);
    EXPECT_GE(psnr(picture(presenter, GL_RGB8), display), 45) << "8 bits with no alpha";

    const Image linear = reference.picture(ColorSpace::Linear);
    EXPECT_LT(psnr(linear, display), 30);
    bind_new_target(GL_RGBA16F, GL_DEPTH_COMPONENT24);
    EXPECT_GE(psnr(picture(presenter, GL_RGBA16F), linear), 45) << "floats";
    bind_new_target(GL_SRGB8_ALPHA8, GL_DEPTH24_STENCIL8);
    if (!is_es()) {
        EXPECT_GE(psnr(picture(presenter, GL_SRGB8_ALPHA8), display), 45) << "sRGB that is not switched on";
        glEnable(GL_FRAMEBUFFER_SRGB);
    }
    EXPECT_GE(psnr(picture(presenter, GL_SRGB8_ALPHA8), linear), 45) << "sRGB";

    bind_new_target(GL_RGBA16F, GL_DEPTH_COMPONENT32F);
    clear(0);
    presenter.draw({.camera = gl_camera(true)});
    EXPECT_GE(psnr(read_target(GL_RGBA16F), linear), 45) << "reversed depth";
    if (!is_es()) {
        glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
        clear(0);
        presenter.draw({.camera = kEye.camera(kAspect, true)});
        EXPECT_GE(psnr(read_target(GL_RGBA16F), linear), 45) << "reversed depth from 0 to 1";
    }
}

TEST_P(Gl, SoftParticlesAndHeatWorkWithFourSamplesAndCanBeSwitchedOff) {
    play_every_shape(world);
    bind_new_target(GL_RGBA8, GL_DEPTH24_STENCIL8, 4);
    const Image whole = picture(presenter);
    EXPECT_GE(psnr(whole, Reference(4).picture(ColorSpace::Display)), 35);  // The samples lie elsewhere in a pixel.
    for (const GlOptions& options : {GlOptions{.soft = false}, GlOptions{.distortion = false}}) {
        GlPresenter lesser(world, eglGetProcAddress, options);
        EXPECT_LT(psnr(picture(lesser), whole), 40);
        EXPECT_GT(psnr(picture(lesser), whole), 20);
    }
}

TEST_P(Gl, TheHostsDepthHidesAndSoftensParticlesWithinItsViewport) {
    play_square("#fff", 0, R"("blend": "normal", "soft": 1)");
    // An orthographic camera that is 10 metres away and sees 20, so that a metre is a twentieth of the depth.
    const GlView view{
        .camera = {.view = kFlatView.camera(1, false).view,
                   .projection = std::bit_cast<Mat4>(glm::orthoRH_NO(-1.0F, 1.0F, -1.0F, 1.0F, 0.0F, 20.0F))}};
    glViewport(100, 80, 40, 30);
    for (const auto& [metres_behind, level] : {std::pair{5.0F, 255}, {0.5F, 128}, {-0.5F, 0}}) {
        clear((10 + metres_behind) / 20);
        presenter.draw(view);
        const Image image = read_target(GL_RGBA8);
        EXPECT_NEAR(pixel_of(image, 120, kHeight - 95)[0], level, 2);
        EXPECT_EQ(pixel_of(image)[0], 0);
    }
    bind_new_target(GL_RGBA8, GL_NONE);
    presenter.draw(view);
    EXPECT_EQ(pixel_of(read_target(GL_RGBA8), 120, kHeight - 95)[0], 255);
}

TEST_P(Gl, TheHostCanDrawBetweenEffects) {
    play_square("#f00", -2);
    play_square("#00ff0080", 0);
    play_square("#0000ff80", 1);
    clear();
    const std::array splits = {2.8F, 4.3F};
    const auto commands =
        static_cast<std::uint32_t>(presenter.prepare({.camera = gl_camera(), .splits = splits}).commands.size());
    world.update(0.1);  // The presenter has all that it needs.
    presenter.draw_behind(4.3F);
    EXPECT_EQ(pixel_of(read_target(GL_RGBA8)), (std::array{255, 0, 0}));
    clear();
    presenter.draw_behind(2.8F);
    EXPECT_EQ(pixel_of(read_target(GL_RGBA8)), (std::array{0, 128, 0}));
    clear();
    presenter.draw_rest();
    presenter.draw_rest();
    EXPECT_EQ(pixel_of(read_target(GL_RGBA8)), (std::array{0, 0, 128}));
    presenter.draw_commands(0, 1);
    EXPECT_EQ(pixel_of(read_target(GL_RGBA8)), (std::array{255, 0, 0}));
    EXPECT_TRUE(
        mentions(refusal(ErrorCode::BadArgument, [&] { presenter.draw_commands(1, commands); }), "has 3 commands"));
}

TEST_P(Gl, ALatePresenterAndANewContextDrawTheSame) {
    picture(presenter);
    play_every_shape(world);
    const Image first = picture(presenter);
    {
        GlPresenter late(world, +[](const char* name) { return reinterpret_cast<void*>(eglGetProcAddress(name)); });
        EXPECT_TRUE(picture(late).rgba == first.rgba);
    }
    context.reset();
    presenter.forget_context();
    presenter.draw_rest();
    EXPECT_TRUE(
        mentions(refusal(ErrorCode::NoGpu, [&] { presenter.draw({.camera = gl_camera()}); }), "no OpenGL context"));
    context.emplace(GetParam());
    EXPECT_TRUE(picture(presenter).rgba == first.rgba);
}

/// All that the presenter might disturb.
std::map<std::string, std::array<float, 4>> gl_state(bool is_es) {
    std::map<std::string, std::array<float, 4>> state;
    const auto note = [&state](std::initializer_list<GLenum> names, std::string_view where = "") {
        for (const GLenum name : names) glGetFloatv(name, state[concat(where, name)].data());
    };
    note({GL_CURRENT_PROGRAM,
          GL_VERTEX_ARRAY_BINDING,
          GL_ARRAY_BUFFER_BINDING,
          GL_UNIFORM_BUFFER_BINDING,
          GL_PIXEL_UNPACK_BUFFER_BINDING,
          GL_ACTIVE_TEXTURE,
          GL_READ_FRAMEBUFFER_BINDING,
          GL_DRAW_FRAMEBUFFER_BINDING,
          GL_READ_BUFFER,
          GL_DRAW_BUFFER0,
          GL_DRAW_BUFFER1,
          GL_VIEWPORT,
          GL_BLEND,
          GL_BLEND_SRC_RGB,
          GL_BLEND_DST_RGB,
          GL_BLEND_SRC_ALPHA,
          GL_BLEND_DST_ALPHA,
          GL_BLEND_EQUATION_RGB,
          GL_BLEND_EQUATION_ALPHA,
          GL_COLOR_WRITEMASK,
          GL_DEPTH_TEST,
          GL_DEPTH_WRITEMASK,
          GL_DEPTH_FUNC,
          GL_DEPTH_RANGE,
          GL_CULL_FACE,
          GL_STENCIL_TEST,
          GL_SCISSOR_TEST,
          GL_POLYGON_OFFSET_FILL,
          GL_RASTERIZER_DISCARD,
          GL_SAMPLE_ALPHA_TO_COVERAGE,
          GL_SAMPLE_COVERAGE,
          GL_UNPACK_ALIGNMENT,
          GL_UNPACK_ROW_LENGTH,
          GL_UNPACK_IMAGE_HEIGHT,
          GL_UNPACK_SKIP_PIXELS,
          GL_UNPACK_SKIP_ROWS,
          GL_UNPACK_SKIP_IMAGES});
    if (!is_es) {
        note({GL_POLYGON_MODE, GL_COLOR_LOGIC_OP, GL_CLIP_DISTANCE1, GL_SAMPLE_MASK, GL_UNPACK_SWAP_BYTES});
        state["second buffer blends"][0] = glIsEnabledi(GL_BLEND, 1);
    }
    for (const GLenum name : {GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE}) {
        GLint64 value = 0;
        glGetInteger64i_v(name, 0, &value);
        state[concat("block ", name)][0] = static_cast<float>(value);
    }
    for (GLenum unit = 0; unit < 8; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        note({GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY, GL_SAMPLER_BINDING}, concat("unit ", unit, " "));
    }
    glActiveTexture(static_cast<GLenum>(state[concat(GLenum{GL_ACTIVE_TEXTURE})][0]));
    return state;
}

std::vector<GLenum> awkward_switches(bool is_es) {
    std::vector<GLenum> switches = {GL_CULL_FACE,           GL_STENCIL_TEST,       GL_SCISSOR_TEST,
                                    GL_POLYGON_OFFSET_FILL, GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE,
                                    GL_SAMPLE_COVERAGE};
    if (!is_es) switches.insert(switches.end(), {GL_COLOR_LOGIC_OP, GL_CLIP_DISTANCE1, GL_SAMPLE_MASK});
    GLint profile = 0;
    if (!is_es) glGetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    if (profile == GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) {
        glAlphaFunc(GL_NEVER, 0);
        switches.push_back(GL_ALPHA_TEST);
    }
    return switches;
}

/// Each of these would spoil the picture, or is something that the presenter binds.
void leave_awkward_state(bool is_es) {
    for (const GLenum name : awkward_switches(is_es)) glEnable(name);
    glCullFace(GL_FRONT_AND_BACK);
    glStencilFunc(GL_NEVER, 0, 0);
    glScissor(0, 0, 1, 1);
    glPolygonOffset(0, 1e7F);
    glSampleCoverage(0, GL_FALSE);
    glBlendFuncSeparate(GL_DST_COLOR, GL_ZERO, GL_SRC_ALPHA, GL_DST_ALPHA);
    glBlendEquationSeparate(GL_MIN, GL_FUNC_SUBTRACT);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glDepthMask(GL_FALSE);
    glDepthFunc(GL_NEVER);
    glDepthRangef(0.75F, 0.25F);
    for (const GLenum name : {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_PIXELS,
                              GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_IMAGES})
        glPixelStorei(name, 8);
    if (!is_es) {
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        glLogicOp(GL_CLEAR);
        glSampleMaski(0, 0);
        glPixelStorei(GL_UNPACK_SWAP_BYTES, 1);
        glEnablei(GL_BLEND, 1);
    }

    std::array<GLuint, 8> names{};
    glGenVertexArrays(1, names.data());
    glBindVertexArray(names[0]);
    glGenBuffers(4, names.data());
    glBindBuffer(GL_ARRAY_BUFFER, names[0]);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, names[1]);
    glBindBufferRange(GL_UNIFORM_BUFFER, 0, names[2], 256, 64);
    glBindBuffer(GL_UNIFORM_BUFFER, names[3]);
    for (GLenum unit = 0; unit < 6; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGenTextures(2, names.data());
        glBindTexture(GL_TEXTURE_2D, names[0]);
        glBindTexture(GL_TEXTURE_2D_ARRAY, names[1]);
        glGenSamplers(1, names.data());
        glBindSampler(unit, names[0]);
    }
}

class GlState : public Gl {};

TEST_P(GlState, AnyStateOfTheHostsGivesTheSamePictureAndIsPutBack) {
    play_every_shape(world);
    const GLuint other = bind_new_target(GL_RGBA8, GL_NONE, 4);
    GLint second_color = 0;
    glGetIntegerv(GL_RENDERBUFFER_BINDING, &second_color);
    const GLuint target = bind_new_target(GL_RGBA8, GL_DEPTH24_STENCIL8, 4);
    const Image expected = picture(presenter);
    clear();

    // A second colour, which the host reads from and the presenter must not draw into.
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_RENDERBUFFER, second_color);
    glDrawBuffers(2, std::array<GLenum, 2>{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1}.data());
    glClearBufferfv(GL_COLOR, 1, std::array<float, 4>{0, 1, 0, 1}.data());
    glReadBuffer(GL_COLOR_ATTACHMENT1);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, other);
    leave_awkward_state(is_es());
    const auto before = gl_state(is_es());
    {
        GlPresenter fresh(world, eglGetProcAddress);
        EXPECT_EQ(gl_state(is_es()), before);
        fresh.draw({.camera = gl_camera()});
        EXPECT_EQ(gl_state(is_es()), before);
    }
    EXPECT_EQ(gl_state(is_es()), before);

    for (const GLenum name : awkward_switches(is_es())) {
        EXPECT_TRUE(glIsEnabled(name)) << name;
        glDisable(name);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    EXPECT_EQ(pixel_of(read_target(GL_RGBA8), kWidth / 2, kHeight / 4), (std::array{0, 255, 0}));
    glReadBuffer(GL_COLOR_ATTACHMENT0);
    EXPECT_TRUE(read_target(GL_RGBA8).rgba == expected.rgba);
}

std::string name_of(const testing::TestParamInfo<Profile>& info) {
    return std::array{"Core33", "Es30", "Compatible"}.at(info.index);
}

INSTANTIATE_TEST_SUITE_P(Mesa, Gl, testing::Values(Profile::Core33, Profile::Es30), name_of);
INSTANTIATE_TEST_SUITE_P(Mesa, GlState, testing::Values(Profile::Core33, Profile::Es30, Profile::Compatible), name_of);

TEST(GlPresenters, ASteadyFrameAllocatesNothing) {
    const Context context(Profile::Core33);
    World world{WorldOptions{}};
    GlPresenter presenter(world, eglGetProcAddress);
    play_every_shape(world);
    std::uint64_t before = 0;
    for (int frame = 0; frame < 90; ++frame) {
        if (frame == 80) before = cli::allocations();
        world.update(1.0 / 60);
        presenter.draw({.camera = gl_camera()});
    }
    EXPECT_EQ(cli::allocations(), before);
}

TEST(GlPresenters, CDrawsWhatCppDoes) {
    const Context context(Profile::Core33);
    World world{WorldOptions{}};
    world.play(world.load("tests/data/drawn.json"));
    world.update(1);
    clear();
    GlPresenter(world, eglGetProcAddress).draw({.camera = gl_camera()});
    const Image expected = read_target(GL_RGBA8);
    clear();
    EXPECT_LT(psnr(read_target(GL_RGBA8), expected), 20);

    BrazierWorld* twin = nullptr;
    BrazierGlPresenter* presenter = nullptr;
    BrazierEffect effect{};
    ASSERT_EQ(brazier_world_create_without_device(nullptr, &twin), BRAZIER_OK);
    ASSERT_EQ(brazier_gl_presenter_create(twin, eglGetProcAddress, nullptr, &presenter), BRAZIER_OK);
    brazier_world_load(twin, "tests/data/drawn.json", &effect);
    brazier_world_play(twin, effect, nullptr, nullptr, 0, nullptr);
    brazier_world_update(twin, 1);
    BrazierGlView view = brazier_default_gl_view();
    view.camera = std::bit_cast<BrazierCamera>(gl_camera());
    BrazierDrawList list{};
    EXPECT_EQ(brazier_gl_presenter_prepare(presenter, &view, &list), BRAZIER_OK);
    EXPECT_EQ(list.lights.count, 1U);
    EXPECT_EQ(brazier_gl_presenter_draw_rest(presenter), BRAZIER_OK);
    EXPECT_TRUE(read_target(GL_RGBA8).rgba == expected.rgba);
    brazier_gl_presenter_destroy(presenter);
    brazier_world_destroy(twin);
}

TEST(GlPresenters, WhatCannotWorkIsRefusedByName) {
    auto world = std::make_unique<World>(WorldOptions{});
    const auto error = [&](ErrorCode code, GlLoader loader) {
        return refusal(code, [&] { GlPresenter(*world, loader); });
    };
    EXPECT_TRUE(mentions(error(ErrorCode::NoGpu, eglGetProcAddress), "no OpenGL context is current"));
    const Context context(Profile::Core33);
    EXPECT_TRUE(mentions(error(ErrorCode::BadArgument, nullptr), "loader is null"));
    const GlLoader lacking = [](const char* name) {
        return name == std::string_view("glBindSampler") ? nullptr : eglGetProcAddress(name);
    };
    EXPECT_TRUE(mentions(error(ErrorCode::NoGpu, lacking), "did not find glBindSampler"));
    const GlLoader old = [](const char*) {
        return reinterpret_cast<void (*)()>(+[](GLenum) { return "OpenGL ES 2.0 Old"; });
    };
    EXPECT_TRUE(mentions(error(ErrorCode::NoGpu, old), R"(this context is "OpenGL ES 2.0 Old")"));

    GlPresenter presenter(*world, eglGetProcAddress);
    EXPECT_TRUE(mentions(refusal(ErrorCode::BadArgument, [&] { presenter.draw({}); }), "matrices are not set"));
    world = std::make_unique<World>(WorldOptions{.backend = Backend::WebGpu});
    EXPECT_TRUE(
        mentions(refusal(ErrorCode::StaleHandle, [&] { presenter.draw({.camera = gl_camera()}); }), "destroyed"));
    EXPECT_TRUE(mentions(error(ErrorCode::BadArgument, eglGetProcAddress), "CPU back end"));
}

}  // namespace
}  // namespace brazier::test

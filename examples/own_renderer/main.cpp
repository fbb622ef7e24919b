// A game with a webgpu.h renderer of its own. It lends Brazier its device, its encoder and its depth, and so a wall
// hides the left half of a fire and a pane of glass tints the bottom of it. It writes own_renderer.png.
#include <brazier/brazier.hpp>
#include <iostream>

#include "renderer.h"

namespace {

void run() {
    Renderer renderer;
    brazier::World world(renderer.device(), {.target = {.color = brazier::ColorFormat::Rgba8UnormSrgb,
                                                        .depth = brazier::DepthFormat::Depth32Float}});
    world.play(world.load("fire"));

    const brazier::Viewpoint eye{.position = {0, 0.3F, 1.5F}, .target = {0, 0.3F, 0}};
    const brazier::Camera camera = eye.camera(1, false);
    renderer.set_camera(camera.view, camera.projection);

    for (int frame = 0; frame < 60; ++frame) {
        world.update(1.0 / 60);
        WGPUCommandEncoder encoder = renderer.begin_frame();
        renderer.draw_opaque(encoder);
        world.draw(encoder, {.camera = camera,
                             .viewport = {0, 0, Renderer::kSide, Renderer::kSide},
                             .color = renderer.color(),
                             .depth = renderer.depth()});
        renderer.draw_transparent(encoder);
        renderer.submit(encoder);
    }
    brazier::save_png({Renderer::kSide, Renderer::kSide, renderer.read_pixels()}, "own_renderer.png");
}

}  // namespace

int main() {
    try {
        run();
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}

// Effects in a plain OpenGL game. All that it takes lies between the marks "Brazier" and "End".
// `game FILE.png` plays one second, and saves the last frame.
#include <bit>
#include <iostream>

#include "game.h"

// Brazier
#include <brazier/brazier.hpp>
// End

int main(int count, char** arguments) try {
    const char* screenshot = count > 1 ? arguments[1] : nullptr;
    Game game;

    // Brazier
    brazier::World world(brazier::WorldOptions{});
    brazier::GlPresenter presenter(world, glfwGetProcAddress);
    const brazier::Effect explosion = world.load("explosion");
    world.play(world.load("fire"), {.position = {0, 0.15F, 0}, .scale = 2});
    const brazier::Play exhaust = world.play(world.load("missile"), {.position = {1.1F, 0.6F, 0}, .scale = 0.3F});
    // End

    for (int frame = 1; game.is_open(); ++frame) {
        const double seconds = screenshot != nullptr ? 0.05 : game.tick();
        game.update(seconds);
        game.draw_opaque();

        // Brazier
        if (game.clicked) world.play(explosion, {.position = {-0.8F, 0.3F, 0}});
        world.move(exhaust, std::bit_cast<brazier::Vec3>(game.drone));
        world.update(seconds);
        const float glass = game.glass_distance();
        presenter.prepare(
            {.camera = {std::bit_cast<brazier::Mat4>(game.view), std::bit_cast<brazier::Mat4>(game.projection)},
             .splits = {&glass, 1}});
        presenter.draw_behind(glass);
        game.draw_glass();
        presenter.draw_rest();
        // End

        if (screenshot != nullptr && frame == 20) {
            const glm::uvec2 size = game.size;
            brazier::save_png({.width = size.x, .height = size.y, .rgba = game.screenshot()}, screenshot);
            break;
        }
        game.present();
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}

#include <brazier/brazier.hpp>

int main() {
    brazier::Stage stage({.width = 640, .height = 360});
    brazier::World& world = stage.world();
    world.play(world.load("fire"));
    for (int frame = 0; frame < 60; ++frame) {
        world.update(1.0 / 60);
        stage.draw({.position = {0, 0.5, 1.5}, .target = {0, 0.25, 0}});
    }
    brazier::save_png(stage.capture(), "fire.png");
}

// Carries a sparkler across the view. Run it from the repository's root.
#include <brazier/brazier.hpp>

int main() {
    brazier::Stage stage({.width = 640, .height = 360});
    brazier::World& world = stage.world();

    const brazier::Effect sparkler = world.load("examples/sparkler.json");
    const brazier::Play play = world.play(sparkler, {.position = {-1, 0, 0}});
    world.set(play, "power", 2.0F);
    for (int frame = 0; frame < 120; ++frame) {
        world.move(play, {-1 + (static_cast<float>(frame) / 60), 0, 0});
        world.update(1.0 / 60);
        stage.draw({.position = {0, 1.2F, 3.5F}, .target = {0, 0.5F, 0}});
    }
    world.stop(play, brazier::Stop::Gently);

    brazier::save_png(stage.capture(), "sparkler.png");
}

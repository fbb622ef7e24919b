#pragma once

#include "support/support.h"

namespace brazier::test {

inline ListView list_view(const Viewpoint& viewpoint = kFlatView) {
    return {.camera = viewpoint.camera(4.0F / 3, false), .viewport = {.width = 640, .height = 480}};
}

/// A world on the CPU back end, which keeps what it logs.
struct CpuWorld {
    explicit CpuWorld(CpuOptions cpu = {.threads = 1}, std::string_view wgsl = {})
        : world(WorldOptions{.measure = true,
                             .functions = {.text = wgsl},
                             .host = {.log = [this](std::string_view line) { log.emplace_back(line); }},
                             .cpu = std::move(cpu)}) {}

    Play play(std::string_view emitters, const PlayOptions& options = {.seed = 1}) {
        return world.play(world.load_text(effect_file(emitters)), options);
    }

    std::vector<std::string> log;
    World world;
};

}  // namespace brazier::test

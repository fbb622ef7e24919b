#include "support/cpu_particles.h"

#include <map>

namespace brazier::test {
namespace {

Effect add_to(World& world, const CompiledEffect& effect) {
    return world.add_effect({std::make_shared<const CompiledEffect>(effect), "test"});
}

}  // namespace

std::vector<Particle> cpu_particles(const CompiledEffect& effect, double time, std::uint32_t seed) {
    World world(WorldOptions{.backend = Backend::Cpu});
    world.play(add_to(world, effect), {.seed = seed, .time = time, .keep = true});
    return world.read_particles();
}

TwinPlays::TwinPlays(World& gpu, const CompiledEffect& effect, const PlayOptions& options)
    : gpu_(gpu),
      effect_(add_to(gpu, effect)),
      on_gpu_(gpu.play(effect_, options)),
      on_cpu_(cpu_.play(add_to(cpu_, effect), options)) {}

void TwinPlays::each(const std::function<void(World&, Play)>& action) {
    action(gpu_, on_gpu_);
    action(cpu_, on_cpu_);
}

testing::AssertionResult TwinPlays::agree(float tolerance) {
    const std::vector<Particle> expected = cpu_.read_particles();
    compared_ += expected.size();
    return same_particles(gpu_.read_particles(), expected, tolerance);
}

testing::AssertionResult TwinPlays::mostly_agree(float tolerance, double share) {
    const std::vector<Particle> on_cpu = cpu_.read_particles();
    const std::vector<Particle> on_gpu = gpu_.read_particles();
    std::multimap<std::pair<std::uint32_t, std::uint32_t>, Particle> by_id;
    for (const Particle& particle : on_cpu) by_id.emplace(std::pair(particle.emitter, particle.id), particle);
    const auto has_twin = [&](const Particle& particle) {
        const auto [first, last] = by_id.equal_range({particle.emitter, particle.id});
        return std::any_of(first, last, [&](const auto& twin) -> bool {
            return same_particles({particle}, {twin.second}, tolerance);
        });
    };
    const auto alike = static_cast<double>(std::ranges::count_if(on_gpu, has_twin));
    compared_ += on_cpu.size();
    if (alike >= std::floor(share * static_cast<double>(std::max(on_cpu.size(), on_gpu.size()))))
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << alike << " of " << on_gpu.size()
                                       << " agree: " << same_particles(on_gpu, on_cpu, tolerance).message();
}

}  // namespace brazier::test

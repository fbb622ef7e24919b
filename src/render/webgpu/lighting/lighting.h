#pragma once

#include "render/webgpu/lighting/cluster_pass.h"

namespace brazier {

/// The sun's shadows, as they have been drawn for one view.
struct SunShadows {
    const gpu::Texture* maps = nullptr;  ///< Null if there are none.
    Mat4 cascades{};                     ///< As in a SceneryView.
    float texels = 0;                    ///< Across one map.
};

/// All that lights scenery and particles: the sun, sky and fog, and point and spot lights in their clusters.
class Lighting {
public:
    Lighting(gpu::Device& device, const MirrorBuffer& heap, std::uint32_t lights_per_cluster)
        : device_(device),
          clusters_(device, heap, lights_per_cluster),
          environment_(device.buffer("the environment", sizeof(EnvironmentUniform), gpu::Usage::Uniform)) {}

    /// Sends the environment, if it has changed.
    void upload(const LightRuntime& lights) {
        if (std::exchange(revision_, lights.revision()) != lights.revision())
            device_.write(environment_, 0, std::span(&lights.uniform(), 1));
    }

    [[nodiscard]] const gpu::Object& environment() const { return environment_; }
    [[nodiscard]] ClusterPass& clusters() { return clusters_; }
    [[nodiscard]] const ClusterPass& clusters() const { return clusters_; }

private:
    gpu::Device& device_;
    ClusterPass clusters_;
    gpu::Object environment_;
    std::uint64_t revision_ = 0;
};

}  // namespace brazier

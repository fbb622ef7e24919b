#pragma once

#include "lighting/clusters.h"

namespace brazier {

/// All that lights scenery and particles: the sun, sky and fog, and point lights in their clusters.
class Lighting {
public:
    Lighting(gpu::Device& device, gpu::Heap& heap, std::uint32_t lights_per_cluster);

    /// `environment` has been checked.
    void set_environment(const Environment& environment);
    /// On the device as it now is.
    void rebuild();

    [[nodiscard]] const Environment& environment() const { return environment_; }
    [[nodiscard]] const Surroundings& surroundings() const { return surroundings_; }
    [[nodiscard]] const gpu::Object& surroundings_buffer() const { return surroundings_buffer_; }
    [[nodiscard]] Lights& lights() { return lights_; }
    [[nodiscard]] Clusters& clusters() { return *clusters_; }
    [[nodiscard]] const Clusters& clusters() const { return *clusters_; }

private:
    gpu::Device& device_;
    const gpu::Heap& heap_;
    std::uint32_t lights_per_cluster_;
    Lights lights_;
    std::unique_ptr<Clusters> clusters_;
    Environment environment_;
    Surroundings surroundings_;
    gpu::Object surroundings_buffer_;
};

}  // namespace brazier

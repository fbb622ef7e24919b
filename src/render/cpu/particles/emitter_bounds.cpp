#include "render/cpu/particles/emitter_bounds.h"

namespace brazier::cpu {
namespace {

/// Covers sprites that are drawn a little larger than they are, for being smaller than a pixel.
constexpr float kSparePixels = 3;

}  // namespace

void EmitterBounds::resize(std::size_t count) {
    for (std::vector<float>* column : {&x_, &y_, &z_, &radius_, &light_radius_, &pixels_, &depth_slack_})
        column->resize(count + kVectorLanes);
    for (std::vector<float>* radii : {&radius_, &light_radius_})
        std::fill(radii->begin() + static_cast<std::ptrdiff_t>(std::min(count, count_)), radii->end(), kNothing);
    count_ = count;
}

void EmitterBounds::set(std::uint32_t number, const CellBuffer& heap, const Subject& subject,
                        const EmitterRecord& emitter, const PlayRecord& play, float light_range) {
    const StreamRecord& stream = subject.record;
    float reach = stream.sprite_reach;
    if (play.surface != 0) reach += stream.surface_gain * heap.read<SurfaceRecord>(play.surface).radius;

    bool is_stretched = play.axis_scale != vec3(play.scale);
    vec3 center = play.position + brazier::rotate(play.rotation, play.axis_scale * stream.box_center);
    float scale = largest(glm::abs(play.axis_scale));
    float radius = 0;
    if (subject.is(StreamFlag::WorldSpace) && play.path[3] != 0) {
        // Some particles were born elsewhere, facing any way.
        is_stretched = (play.flags & flag_if(true, PlayFlag::StretchedPath)) != 0;
        center = (play.path_min + play.path_max) / 2.0F;
        scale = play.path_scale;
        radius = glm::distance(play.path_min, play.path_max) / 2;
        reach += glm::length(stream.box_center) + glm::length(stream.fall_center);
    } else if (is_stretched) {
        reach += glm::length(stream.fall_center);
    } else {
        center += stream.fall_center * scale;
    }
    radius += scale * (reach + glm::length(stream.box_extent) + glm::length(stream.fall_extent));
    if (emitter.places != 0) {
        const auto places = heap.read<PlacesRecord>(emitter.places);
        center += vec3(places.center);
        radius += glm::length(vec3(places.extent));
    }
    // A streak grows with its speed, which the play's stretch may raise past what its reach in pixels allows for.
    const bool is_in_pixels = subject.is(StreamFlag::PixelSize);
    if (subject.is(StreamFlag::Unbounded) || (is_stretched && is_in_pixels && stream.facing == Facing::Velocity) ||
        !finite(vec4(center, radius))) {
        center = vec3(0);
        radius = kEverything;
    }
    x_[number] = center.x;
    y_[number] = center.y;
    z_[number] = center.z;
    radius_[number] = subject.is(StreamFlag::Undrawn) ? kNothing : radius * 1.001F;
    const float shines_to = (radius + (scale * std::min(light_range, kEverything))) * 1.001F;
    light_radius_[number] = subject.is(StreamFlag::EmitsLight) ? std::min(shines_to, kEverything) : kNothing;
    pixels_[number] = stream.pixel_reach + kSparePixels;
    depth_slack_[number] = subject.is(StreamFlag::DepthTest) && !is_in_pixels ? 0 : kEverything;
}

std::span<const Word> EmitterBounds::find(const ViewSetup& view, const std::vector<float>& radii) {
    found_.fit(count_);
    const Spheres spheres{.x = x_.data(),
                          .y = y_.data(),
                          .z = z_.data(),
                          .radius = radii.data(),
                          .pixels = pixels_.data(),
                          .depth_slack = depth_slack_.data(),
                          .count = count_};
    return {found_.data(), kernels_.find_in_view(spheres, view.world_planes, view.world_pixel, found_.data())};
}

}  // namespace brazier::cpu

#include "render/cpu/list_builder.h"

#include "render/cpu/scenery_lights.h"

namespace brazier::cpu {

DrawList ListBuilder::build(const ListView& given, const Frame& frame) {
    const ListView view = with_unsigned_depth(given);
    const ViewVolume volume(view);
    lights_.clear();
    spot_lights_.clear();
    if (view.options.lights) {
        list_scenery_lights(frame, lights_, spot_lights_);
        particles_.list_lights(frame, lights_, &view);
        const auto is_unseen = [&volume](const ListLight& light) {
            return !volume.touches_sphere(volume.from_eye(to_glm(light.position)), light.range);
        };
        std::erase_if(lights_, is_unseen);
        std::erase_if(spot_lights_, [&](const ListSpotLight& spot) { return is_unseen(spot.light); });
    }
    scenery_.gather(view, volume, frame);
    ListView split_view = view;
    split_view.splits = scenery_.splits();
    DrawList list = view.options.effects ? particles_.list(split_view, frame) : DrawList{};
    scenery_.finish(frame, list);
    list.lights = lights_;
    list.spot_lights = spot_lights_;
    textures_.describe(list, view.since, frame.atlas, particles_.looks());
    list.uniforms = uniforms_.write(given, frame, list, particles_.looks());
    return list;
}

}  // namespace brazier::cpu

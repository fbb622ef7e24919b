#include "render/cpu/list_builder.h"

namespace brazier::cpu {

DrawList ListBuilder::build(const ListView& view, const Frame& frame) {
    lights_.clear();
    if (view.options.lights) particles_.list_lights(frame, lights_);
    DrawList list = view.options.effects ? particles_.list(view, frame) : DrawList{};
    list.lights = lights_;
    return list;
}

}  // namespace brazier::cpu

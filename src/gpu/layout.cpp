#include "gpu/layout.h"

#include <algorithm>

#include "core/text.h"

namespace brazier::gpu {

Layout::Layout(Device& device, std::string_view shader, Bindings bindings, bool compute)
    : device_(device),
      shader_(shader),
      bindings_(std::move(bindings)),
      object_(device.adopt(Kind::Layout, device.pipelines().create_layout(bindings_.kinds, compute))) {
    device.layouts_.push_back(this);
}

Layout::~Layout() { std::erase(device_.layouts_, this); }

Ref Layout::bind(std::span<const Resource> resources, std::span<const Resource> more) {
    for (const Group& group : groups_) {
        const std::span known(group.resources);
        if (known.size() == resources.size() + more.size() &&
            std::ranges::equal(resources, known.first(resources.size())) &&
            std::ranges::equal(more, known.last(more.size())))
            return group.object.ref();
    }

    std::vector<Resource> all(resources.begin(), resources.end());
    all.insert(all.end(), more.begin(), more.end());
    Object object = device_.adopt(Kind::BindGroup,
                                  device_.pipelines().create_bind_group(ref(), bindings_.kinds, in_binding_order(all)));
    groups_.push_back({.resources = std::move(all), .object = std::move(object)});
    return groups_.back().object.ref();
}

std::vector<Ref> Layout::in_binding_order(std::span<const Resource> resources) const {
    const std::vector<std::string_view> names(bindings_.names.begin(), bindings_.names.end());
    std::vector<Ref> ordered(names.size());
    for (const Resource& resource : resources) {
        const auto found = std::ranges::find(names, std::string_view(resource.name));
        if (found == names.end())
            fail(ErrorCode::GpuFailure, shader_, " has no binding ", in_quotes(resource.name), "; ",
                 suggest(resource.name, names));
        if (std::exchange(ordered[found - names.begin()], resource.ref) != nullptr)
            fail(ErrorCode::GpuFailure, shader_, " was given ", in_quotes(resource.name), " twice");
    }
    for (std::size_t number = 0; number < names.size(); ++number) {
        if (ordered[number] == nullptr)
            fail(ErrorCode::GpuFailure, shader_, " was given nothing for ", in_quotes(names[number]));
    }
    return ordered;
}

void Layout::forget(Ref resource) {
    std::erase_if(groups_, [resource](const Group& group) {
        return std::ranges::find(group.resources, resource, &Resource::ref) != group.resources.end();
    });
}

}  // namespace brazier::gpu

#pragma once

#include "gpu/device.h"
#include "gpu/shader_source.h"

namespace brazier::gpu {

/// What to bind to the WGSL variable of a name. The name must be a literal, since its address is kept and compared.
struct Resource {
    Resource(const char* variable, const Object& object) : name(variable), ref(object.ref()) {}
    Resource(const char* variable, const Texture& texture) : name(variable), ref(texture.view.ref()) {}
    /// An Object must own the view. For one of the host's, see `Device::share_view`.
    Resource(const char* variable, Ref view) : name(variable), ref(view) {}

    bool operator==(const Resource&) const = default;

    const char* name;
    Ref ref;
};

/// The bind group layout of one shader, and the bind groups that have been made for it.
///
/// A group lasts until one of its resources is dropped. So a pass names its resources each time that it is recorded,
/// and need not know whether any has been replaced: in a steady frame that costs a few comparisons and no allocation.
class Layout {
public:
    /// `shader` is its name in errors.
    Layout(Device& device, std::string_view shader, Bindings bindings, bool compute);
    Layout(const Layout&) = delete;
    Layout& operator=(const Layout&) = delete;
    Layout(Layout&&) = delete;
    Layout& operator=(Layout&&) = delete;
    ~Layout();

    /// The bind group of both lists together. Throws GpuFailure unless they name each of the shader's bindings once.
    [[nodiscard]] Ref bind(std::span<const Resource> resources, std::span<const Resource> more);
    /// Drops the groups that have this resource.
    void forget(Ref resource);

    [[nodiscard]] Ref ref() const { return object_.ref(); }

private:
    struct Group {
        std::vector<Resource> resources;
        Object object;
    };

    [[nodiscard]] std::vector<Ref> in_binding_order(std::span<const Resource> resources) const;

    Device& device_;
    std::string shader_;
    Bindings bindings_;
    Object object_;
    std::vector<Group> groups_;
};

}  // namespace brazier::gpu

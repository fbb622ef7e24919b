#pragma once

#include <vector>

#include "render/gl/api.h"

namespace brazier::gl {

/// Makes objects of one context, and deletes them when it goes.
class Objects {
public:
    explicit Objects(const Api& gl) : gl_(gl) {}
    Objects(const Objects&) = delete;
    Objects& operator=(const Objects&) = delete;
    Objects(Objects&&) = delete;
    Objects& operator=(Objects&&) = delete;
    ~Objects() {
        if (is_forgotten_) return;
        gl_.delete_buffers(static_cast<Int>(buffers_.size()), buffers_.data());
        gl_.delete_textures(static_cast<Int>(textures_.size()), textures_.data());
        gl_.delete_framebuffers(static_cast<Int>(framebuffers_.size()), framebuffers_.data());
        gl_.delete_vertex_arrays(static_cast<Int>(vertex_arrays_.size()), vertex_arrays_.data());
        for (const Name program : programs_) gl_.delete_program(program);
    }

    Name buffer() { return make(gl_.gen_buffers, buffers_); }
    Name texture() { return make(gl_.gen_textures, textures_); }
    Name framebuffer() { return make(gl_.gen_framebuffers, framebuffers_); }
    Name vertex_array() { return make(gl_.gen_vertex_arrays, vertex_arrays_); }
    Name program() { return programs_.emplace_back(gl_.create_program()); }
    /// Their context has gone, and in another their names may be the host's.
    void forget() { is_forgotten_ = true; }

private:
    static Name make(Call<void, Int, Name*> generate, std::vector<Name>& names) {
        generate(1, &names.emplace_back());
        return names.back();
    }

    const Api& gl_;
    std::vector<Name> buffers_, textures_, framebuffers_, vertex_arrays_, programs_;
    bool is_forgotten_ = false;
};

}  // namespace brazier::gl

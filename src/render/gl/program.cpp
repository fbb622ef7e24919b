#include "render/gl/program.h"

#include "brazier/draw_list.hpp"
#include "core/text.h"
#include "render/gl/borrowed_state.h"

namespace brazier::gl {
namespace {

/// Throws with the object's log, unless it has this status.
void check_status(Name object, Enum status, Call<void, Name, Enum, Int*> get,
                  Call<void, Name, Int, Int*, char*> get_log) {
    Int passed = 0;
    get(object, status, &passed);
    if (passed != 0) return;
    std::array<char, 2048> log{};
    get_log(object, static_cast<Int>(log.size()), nullptr, log.data());
    fail(ErrorCode::GpuFailure, "OpenGL refused Brazier's shader: ", log.data());
}

void attach_stage(const Api& gl, Name program, Enum stage, std::string_view source) {
    const Name shader = gl.create_shader(stage);
    const char* text = source.data();  // NOLINT(bugprone-suspicious-stringview-data-usage): its length goes with it.
    const auto length = static_cast<Int>(source.size());
    gl.shader_source(shader, 1, &text, &length);
    gl.compile_shader(shader);
    gl.attach_shader(program, shader);
    gl.delete_shader(shader);  // It lasts as long as the program.
    check_status(shader, kCompileStatus, gl.get_shader, gl.shader_log);
}

}  // namespace

Name make_list_program(const Api& gl, Objects& objects) {
    const Name program = objects.program();
    const ListShader shader = list_shader(gl.is_es ? ShaderLanguage::GlslEs300 : ShaderLanguage::Glsl330);
    attach_stage(gl, program, kVertexShader, shader.vertex);
    attach_stage(gl, program, kFragmentShader, shader.fragment);
    gl.link_program(program);
    check_status(program, kLinkStatus, gl.get_program, gl.program_log);

    gl.use_program(program);
    gl.block_binding(program, gl.block_index(program, "BrazierUniforms"), 0);
    gl.set_uniform(gl.uniform_location(program, "brazier_atlas"), kAtlasUnit);
    gl.set_uniform(gl.uniform_location(program, "brazier_looks"), kLooksUnit);
    gl.set_uniform(gl.uniform_location(program, "brazier_scene_depth"), kDepthUnit);
    gl.set_uniform(gl.uniform_location(program, "brazier_scene_color"), kColorUnit);
    return program;
}

}  // namespace brazier::gl

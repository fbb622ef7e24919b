#pragma once

#include <cstddef>
#include <functional>

#include "render/gl/constants.h"

#if defined(_WIN32) && !defined(_WIN64)
#define BRAZIER_GL_CALL __stdcall
#else
#define BRAZIER_GL_CALL
#endif

namespace brazier::gl {

using Name = std::uint32_t;
using Int = std::int32_t;
using Boolean = std::uint8_t;
using AnyFunction = void (*)();
using Loader = std::function<AnyFunction(const char* name)>;

template <class Result, class... Arguments>
using Call = Result(BRAZIER_GL_CALL*)(Arguments...);

/// Finds the functions of the current context, and knows what kind it is.
class Finder {
public:
    /// Throws NoGpu if there is no context, or it is too old.
    explicit Finder(Loader loader);

    bool is_es = false;
    int version = 0;  ///< 33 for 3.3.

protected:
    struct Found {
        AnyFunction function;

        template <class Function>
        operator Function*() const {
            return reinterpret_cast<Function*>(function);
        }
    };

    /// Throws NoGpu if the loader does not have it.
    [[nodiscard]] Found find(const char* name) const;
    /// Null unless the context has it. A loader may give an address for any name at all.
    [[nodiscard]] Found find_if(bool is_there, const char* name) const { return is_there ? find(name) : Found{}; }

private:
    Loader loader_;
};

/// The part of OpenGL that the presenter uses.
class Api : public Finder {
public:
    explicit Api(Loader loader);

    [[nodiscard]] Int integer(Enum name) const {
        Int value = 0;
        get_integers(name, &value);
        return value;
    }
    /// One whose value is an enumerator, or the name of an object.
    [[nodiscard]] Enum word(Enum name) const { return static_cast<Enum>(integer(name)); }
    void set(Enum capability, bool on) const { (on ? enable : disable)(capability); }

    bool has_clip_control = false;
    bool has_fixed_functions = false;  ///< It is of the compatibility profile.
    Int max_texture_size = 0, max_draw_buffers = 0;

    Call<void, Enum, Int*> get_integers = find("glGetIntegerv");
    Call<void, Enum, float*> get_floats = find("glGetFloatv");
    Call<void, Enum, Name, std::int64_t*> get_indexed = find("glGetInteger64i_v");
    Call<const char*, Enum, Name> get_indexed_string = find("glGetStringi");
    Call<Boolean, Enum> is_enabled = find("glIsEnabled");
    Call<void, Enum> enable = find("glEnable"), disable = find("glDisable");
    Call<void, Enum, Int> pixel_store = find("glPixelStorei");

    Call<void, Enum> depth_func = find("glDepthFunc");
    Call<void, Boolean> depth_mask = find("glDepthMask");
    Call<void, float, float> es_depth_range = find_if(is_es, "glDepthRangef");
    Call<void, double, double> depth_range = find_if(!is_es, "glDepthRange");
    Call<void, Enum, Enum> polygon_mode = find_if(!is_es, "glPolygonMode");
    Call<void, Boolean, Boolean, Boolean, Boolean> color_mask = find("glColorMask");
    Call<void, Enum, Enum, Enum, Enum> blend_func = find("glBlendFuncSeparate");
    Call<void, Enum, Enum> blend_equation = find("glBlendEquationSeparate");
    // The same for one draw buffer, where each has a state of its own.
    Call<void, Enum, Name> enable_one = find_if(version >= 32, "glEnablei"),
                           disable_one = find_if(version >= 32, "glDisablei");
    Call<void, Name, Boolean, Boolean, Boolean, Boolean> color_mask_one = find_if(version >= 32, "glColorMaski");
    Call<void, Name, Enum, Enum, Enum, Enum> blend_func_one =
        find_if(version >= (is_es ? 32 : 40), "glBlendFuncSeparatei");
    Call<void, Name, Enum, Enum> blend_equation_one = find_if(version >= (is_es ? 32 : 40), "glBlendEquationSeparatei");

    Call<void, Int, Name*> gen_buffers = find("glGenBuffers"), gen_textures = find("glGenTextures"),
                           gen_framebuffers = find("glGenFramebuffers"), gen_vertex_arrays = find("glGenVertexArrays");
    Call<void, Int, const Name*> delete_buffers = find("glDeleteBuffers"), delete_textures = find("glDeleteTextures"),
                                 delete_framebuffers = find("glDeleteFramebuffers"),
                                 delete_vertex_arrays = find("glDeleteVertexArrays");

    Call<void, Enum, Name> bind_buffer = find("glBindBuffer");
    Call<void, Enum, Name, Name> bind_buffer_base = find("glBindBufferBase");
    Call<void, Enum, Name, Name, std::ptrdiff_t, std::ptrdiff_t> bind_buffer_range = find("glBindBufferRange");
    Call<void, Enum, std::ptrdiff_t, const void*, Enum> buffer_data = find("glBufferData");
    Call<void, Name> bind_vertex_array = find("glBindVertexArray"),
                     enable_attribute = find("glEnableVertexAttribArray");
    Call<void, Name, Name> attribute_divisor = find("glVertexAttribDivisor");
    Call<void, Name, Int, Enum, Int, const void*> integer_attribute = find("glVertexAttribIPointer");
    Call<void, Enum, Int, Int, Int> draw_instanced = find("glDrawArraysInstanced");

    Call<void, Enum> active_texture = find("glActiveTexture");
    Call<void, Enum, Name> bind_texture = find("glBindTexture");
    Call<void, Name, Name> bind_sampler = find("glBindSampler");
    Call<void, Enum, Enum, Enum> texture_parameter = find("glTexParameteri");
    Call<void, Enum, Name, Enum, Name, Name, Int, Enum, Enum, const void*> image_2d = find("glTexImage2D");
    Call<void, Enum, Name, Enum, Name, Name, Name, Int, Enum, Enum, const void*> image_3d = find("glTexImage3D");
    Call<void, Enum, Name, Name, Name, Name, Name, Enum, Enum, const void*> sub_image_2d = find("glTexSubImage2D");
    Call<void, Enum, Name, Name, Name, Name, Name, Name, Name, Enum, Enum, const void*> sub_image_3d =
        find("glTexSubImage3D");

    Call<void, Enum, Name> bind_framebuffer = find("glBindFramebuffer");
    Call<void, Enum, Enum, Enum, Name, Int> attach_texture = find("glFramebufferTexture2D");
    Call<void, Enum, Enum, Enum, Int*> get_attachment = find("glGetFramebufferAttachmentParameteriv");
    Call<void, Int, const Enum*> draw_buffers = find("glDrawBuffers");
    Call<void, Enum, Int, const float*> clear_buffer = find("glClearBufferfv");
    Call<void, Enum> read_buffer = find("glReadBuffer");
    Call<void, Int, Int, Int, Int, Int, Int, Int, Int, Enum, Enum> blit = find("glBlitFramebuffer");

    Call<Name, Enum> create_shader = find("glCreateShader");
    Call<Name> create_program = find("glCreateProgram");
    Call<void, Name, Int, const char* const*, const Int*> shader_source = find("glShaderSource");
    Call<void, Name> compile_shader = find("glCompileShader"), delete_shader = find("glDeleteShader"),
                     link_program = find("glLinkProgram"), use_program = find("glUseProgram"),
                     delete_program = find("glDeleteProgram");
    Call<void, Name, Name> attach_shader = find("glAttachShader");
    Call<void, Name, Enum, Int*> get_shader = find("glGetShaderiv"), get_program = find("glGetProgramiv");
    Call<void, Name, Int, Int*, char*> shader_log = find("glGetShaderInfoLog"),
                                       program_log = find("glGetProgramInfoLog");
    Call<Int, Name, const char*> uniform_location = find("glGetUniformLocation");
    Call<void, Int, Int> set_uniform = find("glUniform1i");
    Call<Name, Name, const char*> block_index = find("glGetUniformBlockIndex");
    Call<void, Name, Name, Name> block_binding = find("glUniformBlockBinding");
};

}  // namespace brazier::gl

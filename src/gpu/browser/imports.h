// The browser's WebGPU, as web/src/gpu offers it. Objects are numbers, and calls go to the world that is being called.
// Enums cross as their values, text as a pointer and a length, and an absent number as -1.
#pragma once

#include "core/browser_import.h"
#include "gpu/backend.h"

namespace brazier::gpu::page {

#define BRAZIER_GPU(name) BRAZIER_IMPORT("gpu", name)

using Count = std::uint32_t;
using Text = const char*;

/// Nothing of an earlier device is held any more.
BRAZIER_GPU("beginDevice") void begin_device();
BRAZIER_GPU("isLost") bool is_lost();
BRAZIER_GPU("storageBytes") double storage_bytes();
BRAZIER_GPU("textureSize") Count texture_size();
BRAZIER_GPU("hasTimestamps") bool has_timestamps();

BRAZIER_GPU("createBuffer") Ref create_buffer(Text label, Count length, double bytes, Usage usage);
BRAZIER_GPU("createTexture")
Ref create_texture(Text label, Count length, Format format, Count width, Count height, Count layers, Count levels,
                   Count samples, bool target, bool srgb_view, bool storage);
BRAZIER_GPU("createView") Ref create_view(Ref texture, Format format, bool layered);
BRAZIER_GPU("createSampler") Ref create_sampler();
BRAZIER_GPU("createTimestamps") Ref create_timestamps(Count count);
BRAZIER_GPU("createEncoder") Ref create_encoder();
BRAZIER_GPU("retain") void retain(Ref object);
BRAZIER_GPU("release") void release(Ref object);

BRAZIER_GPU("createLayout") Ref create_layout(const Binding* bindings, Count count, bool compute);
BRAZIER_GPU("createBindGroup")
Ref create_bind_group(Ref layout, const Binding* bindings, const Ref* resources, Count count, Count slot_bytes);
BRAZIER_GPU("createKernel")
Ref create_kernel(Text source, Count source_length, Text entry, Count entry_length, Ref layout, Need need);
BRAZIER_GPU("wantEveryPipeline") void want_every_pipeline();
BRAZIER_GPU("isBuilt") bool is_built(Ref pipeline);
BRAZIER_GPU("createPipeline")
Ref create_pipeline(Text source, Count source_length, Text vertex, Count vertex_length, Text fragment,
                    Count fragment_length, Ref layout, int color_format, int depth_format, Count samples, Blend blend,
                    bool reversed_depth, bool depth_test, bool depth_write, bool cull_back, bool lines,
                    Count write_mask, bool later);

BRAZIER_GPU("writeBuffer") void write_buffer(Ref buffer, double offset, const std::byte* bytes, Count count);
BRAZIER_GPU("writeTexture") void write_texture(const TextureRegion* region, const std::byte* bytes, Count count);
BRAZIER_GPU("submit") void submit(Ref encoder);
BRAZIER_GPU("clearBuffer") void clear_buffer(Ref encoder, Ref buffer, double bytes);
BRAZIER_GPU("copyBuffer") void copy_buffer(Ref encoder, Ref from, Ref to, double to_offset, double bytes);
BRAZIER_GPU("copyTexture") void copy_texture(Ref encoder, const TextureRegion* from, Ref to);
BRAZIER_GPU("resolveTimestamps") void resolve_timestamps(Ref encoder, Ref queries, Count count, Ref to);
static_assert(sizeof(TextureRegion) == 7 * sizeof(Count), "the page reads it as seven words");

/// For the pass that begins next.
BRAZIER_GPU("timeNextPass") void time_next_pass(Ref queries, Count first);
BRAZIER_GPU("beginCompute") void begin_compute(Ref encoder);
BRAZIER_GPU("beginRender")
void begin_render(Ref encoder, Ref color, Ref resolve, Ref depth, bool clear_color, float clear_depth,
                  bool writes_depth);
BRAZIER_GPU("use") void use(Ref pipeline, Ref bind_group, Count slots, Count first_offset, Count second_offset);
BRAZIER_GPU("dispatch") void dispatch(Count x, Count y);
BRAZIER_GPU("dispatchIndirect") void dispatch_indirect(Ref arguments);
BRAZIER_GPU("setViewport") void set_viewport(Count x, Count y, Count width, Count height);
BRAZIER_GPU("setIndices") void set_indices(Ref indices, bool is_short);
BRAZIER_GPU("draw") void draw(Count vertices, Count instances, Count first_instance);
BRAZIER_GPU("drawIndirect") void draw_indirect(Ref arguments, double offset, bool indexed);
BRAZIER_GPU("endPass") void end_pass();

/// The page calls `brazier_answer_map` with `request`, once.
BRAZIER_GPU("map") void map(Ref buffer, double bytes, MapRequest* request);
BRAZIER_GPU("readAndUnmap") bool read_and_unmap(Ref buffer, std::byte* bytes, Count count);

/// The page calls `brazier_submit_next` with `work`, until that returns false or this is called with null.
BRAZIER_GPU("runTimed") void run_timed(TimedWork* work);

BRAZIER_GPU("canvasFormat") ColorFormat canvas_format();
/// A view of the canvas's next image, to be released.
BRAZIER_GPU("acquire") Ref acquire();
/// Returns the length of what fitted.
BRAZIER_GPU("adapterName") Count adapter_name(char* name, Count room);

}  // namespace brazier::gpu::page

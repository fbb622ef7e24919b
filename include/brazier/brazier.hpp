// Everything Brazier offers, but for the glTF loader.
//
// - Units are metres and seconds, and degrees where an angle is a number. Y is up, and axes are right-handed.
// - Brazier copies what it keeps, so a span or view that you pass need last only for the call.
// - Use a world, and all that belongs to it, from one thread at a time. Separate worlds, and the functions that take
//   none, may run on several at once.
// - Later releases add fields at the end, and enumerators: initialise by name, and give a switch a default.
//
// The C API, the npm package's types and schema/api.json are generated from these headers, doc comments included.
// After changing one, run `./run api`.
#pragma once

#include "brazier/clips.hpp"
#include "brazier/cpu.hpp"
#include "brazier/draw_list.hpp"
#include "brazier/effect.hpp"
#include "brazier/error.hpp"
#include "brazier/gl.hpp"
#include "brazier/handle.hpp"
#include "brazier/host.hpp"
#include "brazier/image.hpp"
#include "brazier/lighting.hpp"
#include "brazier/material.hpp"
#include "brazier/math.hpp"
#include "brazier/mesh.hpp"
#include "brazier/model.hpp"
#include "brazier/registry.hpp"
#include "brazier/rig.hpp"
#include "brazier/scene.hpp"
#include "brazier/scenery.hpp"
#include "brazier/scenery_list.hpp"
#include "brazier/stage.hpp"
#include "brazier/tile_floor.hpp"
#include "brazier/version.h"
#include "brazier/view.hpp"
#include "brazier/world.hpp"

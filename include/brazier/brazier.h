// Brazier for C11, and for every language that can call C. Units are metres and seconds; Y is up.
//
// - A call returns a BrazierResult. Below zero it has failed, and brazier_last_error says why. A call that is
//   refused for its input has changed nothing.
// - Begin a descriptor from its brazier_default_* function. A NULL pointer to options means those defaults.
// - A pointer field with no count is optional: NULL means absent. A NULL string is an empty one. Strings are UTF-8.
// - Brazier copies what it keeps. What a result points to is Brazier's, and is valid until this thread next calls the
//   function that gave it. Images and meshes' data are yours to free, and what you create is yours to destroy.
// - Use a world, and all that belongs to it, from one thread at a time. Separate worlds, and the functions that take
//   none, may run on several at once.
// - Later releases add fields at the end, and enumerators: initialise by name, give a switch a default, and compile
//   again for each minor version. Include this file alone; its parts, and the macros that declare types, may change.
#pragma once

#include "brazier/c/c_only.h"
#include "brazier/c/clips.h"
#include "brazier/c/core.h"
#include "brazier/c/cpu.h"
#include "brazier/c/cpu_options.h"
#include "brazier/c/draw_list.h"
#include "brazier/c/effect.h"
#include "brazier/c/gl.h"
#include "brazier/c/handle.h"
#include "brazier/c/image.h"
#include "brazier/c/lighting.h"
#include "brazier/c/lists.h"
#include "brazier/c/material.h"
#include "brazier/c/math.h"
#include "brazier/c/mesh.h"
#include "brazier/c/model.h"
#include "brazier/c/registry.h"
#include "brazier/c/scene.h"
#include "brazier/c/scenery.h"
#include "brazier/c/scenery_list.h"
#include "brazier/c/stage.h"
#include "brazier/c/tile_floor.h"
#include "brazier/c/tools.h"
#include "brazier/c/view.h"
#include "brazier/c/world.h"
#include "brazier/version.h"

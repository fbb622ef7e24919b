// Everything Brazier offers, but for the glTF loader. Units are metres and seconds; Y is up and axes are right-handed.
#pragma once

#include "brazier/effect.hpp"
#include "brazier/error.hpp"
#include "brazier/handle.hpp"
#include "brazier/host.hpp"
#include "brazier/image.hpp"
#include "brazier/lighting.hpp"
#include "brazier/material.hpp"
#include "brazier/math.hpp"
#include "brazier/mesh.hpp"
#include "brazier/registry.hpp"
#include "brazier/scene.hpp"
#include "brazier/scenery.hpp"
#include "brazier/stage.hpp"
#include "brazier/tile_floor.hpp"
#include "brazier/view.hpp"
#include "brazier/world.hpp"

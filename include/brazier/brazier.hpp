// Everything Brazier offers. Units are metres and seconds; Y is up and axes are right-handed.
#pragma once

#include "brazier/effect.hpp"
#include "brazier/error.hpp"
#include "brazier/image.hpp"
#include "brazier/math.hpp"
#include "brazier/registry.hpp"
#include "brazier/stage.hpp"
#include "brazier/view.hpp"
#include "brazier/world.hpp"

// What a model file holds. Nothing here needs a GPU.
//
// Generated from brazier/model.hpp by `./run api`. Do not edit.
#pragma once

#include "brazier/c/core.h"

BRAZIER_BEGIN_C

typedef struct BrazierModelOptions {
    bool simplify;  ///< Make levels of detail that stray by about a pixel.
} BrazierModelOptions;
BRAZIER_API BrazierModelOptions brazier_default_model_options(void);

/// Reads the model files that a scene names. The glTF library has one.
typedef struct BrazierModelLoader BrazierModelLoader;

BRAZIER_END_C

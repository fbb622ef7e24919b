// Generated from brazier/handle.hpp by `./run api`. Do not edit.
#pragma once

#include "brazier/c/core.h"

BRAZIER_BEGIN_C

/// A loaded file.
BRAZIER_HANDLE(BrazierEffect);

/// One running copy of an effect.
BRAZIER_HANDLE(BrazierPlay);

BRAZIER_HANDLE(BrazierMesh);

BRAZIER_HANDLE(BrazierMaterial);

/// One placed copy of a mesh.
BRAZIER_HANDLE(BrazierInstance);
BRAZIER_LIST(BrazierInstances, BrazierInstance);

BRAZIER_HANDLE(BrazierLight);

BRAZIER_HANDLE(BrazierTween);

BRAZIER_END_C

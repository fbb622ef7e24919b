// Plain values for passing to Brazier. They have no arithmetic: use your own maths library.
//
// Generated from brazier/math.hpp by `./run api`. Do not edit.
#pragma once

#include "brazier/c/core.h"

BRAZIER_BEGIN_C

typedef struct BrazierVec2 {
    float x, y;
} BrazierVec2;
BRAZIER_LIST(BrazierVec2s, BrazierVec2);

typedef struct BrazierVec3 {
    float x, y, z;
} BrazierVec3;
BRAZIER_LIST(BrazierVec3s, BrazierVec3);

/// A rotation. Brazier normalises it, and refuses one of zero length.
typedef struct BrazierQuat {
    float x, y, z, w;
} BrazierQuat;
BRAZIER_LIST(BrazierQuats, BrazierQuat);

typedef struct BrazierBox {
    BrazierVec3 min, max;  ///< Its lowest and highest corners. Its sides lie along the axes.
} BrazierBox;

typedef struct BrazierRay {
    BrazierVec3 origin;
    BrazierVec3 direction;  ///< Of any length but zero.
} BrazierRay;

/// sRGB, unless it goes to an effect whose file says otherwise.
typedef struct BrazierColor {
    float r, g, b, a;
} BrazierColor;
BRAZIER_LIST(BrazierColors, BrazierColor);

typedef struct BrazierTransform {
    BrazierVec3 position;  ///< Metres.
    BrazierQuat rotation;
    /// Above zero. Scales distances, speeds, forces and sizes in metres alike. Where the axes differ, it is the middle
    /// one of their sizes.
    float scale;
    BrazierVec3 axis_scale;  ///< Along each of its own axes. Below zero, it mirrors.
} BrazierTransform;

BRAZIER_END_C

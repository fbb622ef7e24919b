// Lists of numbers and of strings.
//
// Generated from the C++ headers by `./run api`. Do not edit.
#pragma once

#include "brazier/c/core.h"

BRAZIER_BEGIN_C

BRAZIER_LIST(BrazierBytes, uint8_t);
BRAZIER_LIST(BrazierFloats, float);
BRAZIER_LIST(BrazierIds, uint64_t);
BRAZIER_LIST(BrazierIndices, uint32_t);
BRAZIER_LIST(BrazierTexts, const char*);

BRAZIER_END_C

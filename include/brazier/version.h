// The release that these headers belong to. docs/compatibility.md says what later ones keep.
#pragma once

#define BRAZIER_VERSION_MAJOR 0
#define BRAZIER_VERSION_MINOR 2
#define BRAZIER_VERSION_PATCH 0

#include "brazier/brazier.h"
#include "brazier/gltf.hpp"

const BrazierModelLoader* brazier_gltf_loader() {
    return reinterpret_cast<const BrazierModelLoader*>(brazier::gltf_loader());
}

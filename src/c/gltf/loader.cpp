#include "brazier/gltf.hpp"
#include "c/boundary.h"

const BrazierModelLoader* brazier_gltf_loader() {
    static constexpr BrazierModelLoader kLoader{brazier::load_gltf};
    return &kLoader;
}

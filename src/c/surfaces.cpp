// The C API of materials and lights.
#include "c/boundary.h"

using namespace brazier;
using namespace brazier::c;

BrazierStone brazier_default_stone() { return defaults<BrazierStone>(); }

BrazierMaterialData brazier_default_material_data() { return defaults<BrazierMaterialData>(); }

BrazierLightData brazier_default_light_data() { return defaults<BrazierLightData>(); }

BrazierEnvironment brazier_default_environment() { return defaults<BrazierEnvironment>(); }

BrazierResult brazier_load_image(const char* path, const BrazierHost* host, BrazierImage* image) {
    return give(image, [&] { return load_image(text_of(path), host_of(host)); });
}

void brazier_image_free(BrazierImage* image) {
    if (image != nullptr) Arena::free(std::exchange(*image, {}).rgba.items);
}

BrazierResult brazier_scenery_add_material(BrazierWorld* world, const BrazierMaterialData* data,
                                           BrazierMaterial* material) {
    return answer(material, [&] { return world_of(world).scenery().add_material(from_c(data)); });
}

BrazierResult brazier_scenery_set_material(BrazierWorld* world, BrazierMaterial material,
                                           const BrazierMaterialData* data) {
    return guard([&] { world_of(world).scenery().set_material(from_c(material), from_c(data)); });
}

BrazierResult brazier_scenery_remove_material(BrazierWorld* world, BrazierMaterial material) {
    return guard([&] { world_of(world).scenery().remove_material(from_c(material)); });
}

BrazierResult brazier_scenery_add_light(BrazierWorld* world, const BrazierLightData* data, BrazierLight* light) {
    return answer(light, [&] { return world_of(world).scenery().add_light(from_c(data)); });
}

BrazierResult brazier_scenery_set_light(BrazierWorld* world, BrazierLight light, const BrazierLightData* data) {
    return guard([&] { world_of(world).scenery().set_light(from_c(light), from_c(data)); });
}

BrazierResult brazier_scenery_move_light(BrazierWorld* world, BrazierLight light, BrazierVec3 position) {
    return guard([&] { world_of(world).scenery().move_light(from_c(light), from_c(position)); });
}

BrazierResult brazier_scenery_remove_light(BrazierWorld* world, BrazierLight light) {
    return guard([&] { world_of(world).scenery().remove_light(from_c(light)); });
}

BrazierResult brazier_scenery_set_environment(BrazierWorld* world, const BrazierEnvironment* environment) {
    return guard([&] { world_of(world).scenery().set_environment(from_c(environment)); });
}

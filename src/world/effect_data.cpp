#include "brazier/effect.hpp"
#include "formats/load/load.h"

namespace brazier {

EffectData compile_effect(std::string_view input, const Host& host) {
    return {std::make_shared<const CompiledEffect>(load_effect(input, host)), std::string(input)};
}

}  // namespace brazier

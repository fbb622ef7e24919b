#include "brazier/effect.hpp"
#include "formats/load/load.h"

namespace brazier {

EffectData compile_effect(std::string_view input, const Host& host) {
    return compile_effect(EffectSource{.path = input}, host);
}

EffectData compile_effect(const EffectSource& source, const Host& host) {
    return {std::make_shared<const CompiledEffect>(load_effect(source, host)), std::string(source.path)};
}

}  // namespace brazier

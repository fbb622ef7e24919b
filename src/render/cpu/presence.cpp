#include "render/cpu/presence.h"

#include "core/text.h"

namespace brazier::cpu {

bool is_present() {
#ifdef BRAZIER_WITHOUT_CPU
    return false;
#else
    return true;
#endif
}

void require_presence() {
    if (is_present()) return;
    fail(ErrorCode::BadArgument,
         R"(for the CPU back end, import from "brazier/cpu", or with WebGPU too from "brazier/both")");
}

}  // namespace brazier::cpu

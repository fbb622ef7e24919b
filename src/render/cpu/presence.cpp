#include "render/cpu/presence.h"

#include "core/text.h"

namespace brazier::cpu {

void require_presence() {
#ifdef BRAZIER_WITHOUT_CPU
    fail(ErrorCode::BadArgument,
         R"(for the CPU back end, import from "brazier/cpu", or with WebGPU too from "brazier/both")");
#endif
}

}  // namespace brazier::cpu

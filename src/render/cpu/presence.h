#pragma once

namespace brazier::cpu {

/// Throws in the one program that lacks the CPU back end: the npm package's first module. Whatever leads into the back
/// end calls it first, so that the link of that module can drop it all.
void require_presence();
/// Whether that would return.
bool is_present();

}  // namespace brazier::cpu

// A kernel that does nothing. It is compiled with the host's functions alone, to find their errors.
//!include shaders/particle/user_functions.wgsl

@compute @workgroup_size(1)
fn try_functions() {}

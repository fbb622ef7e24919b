// With PLAIN_LOOKS, a shader leaves out the looks that few sprites have. It then needs far fewer registers.
//!include effect/records.h

const kSpecialLooks = LookFlag_Segment | LookFlag_Triangle | LookFlag_Multiply | LookFlag_Subtract | LookFlag_Distort | LookFlag_Lit | LookFlag_Layered | LookFlag_Strips | LookFlag_Decal;

//!if PLAIN_LOOKS
const kIsPlain = true;
//!else
const kIsPlain = false;
//!endif

// Those of a look's flags that this shader heeds.
fn heeded(flags: u32) -> u32 {
    return select(flags, flags & ~kSpecialLooks, kIsPlain);
}

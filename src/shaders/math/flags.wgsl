// Sets of flags in one word.

// Whether any bit of `flag` is set.
fn has(flags: u32, flag: u32) -> bool {
    return (flags & flag) != 0u;
}

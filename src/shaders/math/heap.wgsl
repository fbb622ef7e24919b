// The buffer of 16-byte cells that holds every record. An address counts cells.
// With HEAP defined, each included header also gives a `load_NAME(address)` for each of its records.
//!define HEAP

@group(0) @binding(auto) var<storage, read> heap: array<vec4u>;

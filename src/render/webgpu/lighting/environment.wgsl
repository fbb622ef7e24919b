// The sun, sky and fog of the world.
//!include runtime/lights/records.h

@group(0) @binding(auto) var<uniform> environment: EnvironmentUniform;

// The samples of one pixel, for kernels that rasterise. `Samples` has a value for each, so that the same code serves
// with MULTISAMPLED and without. Their places are WebGPU's, from the pixel's centre.

//!if MULTISAMPLED
alias Samples = vec4f;
const kSamples = 4u;
const kSampleX = vec4f(-0.125, 0.375, -0.375, 0.125);
const kSampleY = vec4f(-0.375, -0.125, 0.125, 0.375);
const kSampleNumbers = vec4f(0.0, 1.0, 2.0, 3.0);
//!else
alias Samples = f32;
const kSamples = 1u;
const kSampleX = 0.0;
const kSampleY = 0.0;
const kSampleNumbers = 0.0;
//!endif

fn mean_of(values: Samples) -> f32 {
    //!if MULTISAMPLED
    return dot(values, vec4f(0.25));
    //!else
    return values;
    //!endif
}

fn most_of(values: Samples) -> f32 {
    let four = vec4f(values);
    return max(max(four.x, four.y), max(four.z, four.w));
}

// 1 for that sample, and 0 for the others.
fn only_sample(sample: u32) -> Samples {
    return Samples(kSampleNumbers == Samples(f32(sample)));
}

// WebGPU's flags, and the enums of src/gpu/descriptors.h in their order.

export const bufferUsage = {
  mapRead: 0x1,
  copySource: 0x4,
  copyTarget: 0x8,
  index: 0x10,
  uniform: 0x40,
  storage: 0x80,
  indirect: 0x100,
  queryResolve: 0x200,
};
export const textureUsage = { copySource: 0x1, copyTarget: 0x2, binding: 0x4, storage: 0x8, attachment: 0x10 };
export const shaderStage = { vertex: 0x1, fragment: 0x2, compute: 0x4 };
export const mapForReading = 0x1;

const copies = bufferUsage.copySource | bufferUsage.copyTarget;

export const usages = [
  copies | bufferUsage.uniform,
  copies | bufferUsage.storage,
  copies | bufferUsage.storage | bufferUsage.uniform | bufferUsage.indirect,
  copies | bufferUsage.storage | bufferUsage.index,
  bufferUsage.copyTarget | bufferUsage.mapRead,
  copies | bufferUsage.queryResolve,
];

export const formats: GPUTextureFormat[] = [
  'rgba16float',
  'rgba8unorm',
  'rgba8unorm-srgb',
  'bgra8unorm',
  'bgra8unorm-srgb',
  'rgb10a2unorm',
  'depth16unorm',
  'depth24plus',
  'depth24plus-stencil8',
  'depth32float',
  'rgba16uint',
  'r32uint',
];

export const bindings: Omit<GPUBindGroupLayoutEntry, 'binding' | 'visibility'>[] = [
  { buffer: { type: 'uniform' } },
  { buffer: { type: 'uniform', hasDynamicOffset: true } },
  { buffer: { type: 'read-only-storage' } },
  { buffer: { type: 'storage' } },
  { texture: { sampleType: 'float' } },
  { texture: { sampleType: 'unfilterable-float', multisampled: true } },
  { sampler: { type: 'filtering' } },
  { texture: { sampleType: 'depth' } },
  { texture: { sampleType: 'depth', multisampled: true } },
  { texture: { sampleType: 'uint' } },
  { texture: { sampleType: 'float', viewDimension: '2d-array' } },
  { storageTexture: { access: 'read-write', format: 'r32uint', viewDimension: '2d-array' } },
  { storageTexture: { format: 'rgba16float', viewDimension: '2d-array' } },
  { texture: { sampleType: 'uint', multisampled: true } },
];

const over: GPUBlendComponent = { srcFactor: 'one', dstFactor: 'one-minus-src-alpha' };
const least: GPUBlendComponent = { operation: 'min', srcFactor: 'one', dstFactor: 'one' };

export const blends: (GPUBlendState | undefined)[] = [
  undefined,
  { color: over, alpha: over },
  { color: { srcFactor: 'zero', dstFactor: 'src' }, alpha: over },
  { color: least, alpha: least },
];

// The imports that make buffers, textures and bind groups. src/gpu/browser/imports.h declares them.
import type { Memory } from '../engine/memory.js';
import { bindings, formats, shaderStage, textureUsage, usages } from './constants.js';
import type { Objects } from './objects.js';

/** `onExhausted` hears, some time after, of a buffer or texture for which there was no memory. */
export function resourceImports(
  device: GPUDevice,
  objects: Objects,
  memory: Memory,
  onExhausted: (message: string) => void,
) {
  const allocate = (make: () => GPUBuffer | GPUTexture): number => {
    device.pushErrorScope('out-of-memory');
    let made: GPUBuffer | GPUTexture | undefined;
    try {
      return objects.add((made = make()));
    } finally {
      void device.popErrorScope().then(
        (error) => {
          if (error) onExhausted(`there was no memory on the GPU for ${made?.label ?? 'an object'}: ${error.message}`);
        },
        () => undefined,
      );
    }
  };
  return {
    storageBytes: () => Math.min(device.limits.maxStorageBufferBindingSize, device.limits.maxBufferSize),
    textureSize: () => device.limits.maxTextureDimension2D,
    hasTimestamps: () => device.features.has('timestamp-query'),

    createBuffer: (label: number, length: number, size: number, usage: number) =>
      allocate(() => device.createBuffer({ label: memory.text(label, length), size, usage: usages[usage] ?? 0 })),
    createTexture: (
      label: number,
      length: number,
      format: number,
      width: number,
      height: number,
      layers: number,
      mipLevelCount: number,
      sampleCount: number,
      isTarget: number,
      hasSrgbView: number,
      isStorage: number,
    ) =>
      allocate(() =>
        device.createTexture({
          label: memory.text(label, length),
          format: formats[format] as GPUTextureFormat,
          size: [width, height, layers],
          mipLevelCount,
          sampleCount,
          usage:
            textureUsage.binding |
            (isTarget ? textureUsage.attachment : textureUsage.copyTarget) |
            (isStorage ? textureUsage.storage : 0) |
            (sampleCount === 1 ? textureUsage.copySource : 0),
          viewFormats: hasSrgbView ? ['rgba8unorm-srgb'] : [],
        }),
      ),
    createView: (texture: number, format: number, isLayered: number) =>
      objects.add(
        objects
          .get<GPUTexture>(texture)
          .createView({ format: formats[format], dimension: isLayered ? '2d-array' : '2d' }),
      ),
    createSampler: () =>
      objects.add(device.createSampler({ magFilter: 'linear', minFilter: 'linear', mipmapFilter: 'linear' })),
    createTimestamps: (count: number) => objects.add(device.createQuerySet({ type: 'timestamp', count })),

    createLayout(kinds: number, count: number, compute: number): number {
      const entries = Array.from(memory.span(kinds, count), (kind, binding) => {
        const writable = bindings[kind]?.buffer?.type === 'storage';
        const drawing = shaderStage.fragment | (writable ? 0 : shaderStage.vertex);
        return { binding, visibility: compute ? shaderStage.compute : drawing, ...bindings[kind] };
      });
      return objects.add(device.createBindGroupLayout({ entries }));
    },
    createBindGroup(layout: number, kinds: number, resources: number, count: number, slotBytes: number): number {
      const entries = Array.from(memory.span(kinds, count), (kind, binding): GPUBindGroupEntry => {
        const number = memory.word(resources + 4 * binding);
        const buffer = bindings[kind]?.buffer;
        if (!buffer) return { binding, resource: objects.get<GPUTextureView>(number) };
        return {
          binding,
          resource: { buffer: objects.get(number), size: buffer.hasDynamicOffset ? slotBytes : undefined },
        };
      });
      return objects.add(device.createBindGroup({ layout: objects.get(layout), entries }));
    },

    retain: objects.retain.bind(objects),
    release: objects.release.bind(objects),
  };
}

// The imports that write, record and read back.
import type { Engine } from '../engine/engine.js';
import { mapForReading } from './constants.js';
import type { Objects } from './objects.js';
import type { Pipeline } from './pipelines.js';

export function transferImports(device: GPUDevice, objects: Objects, { memory, exports }: Engine) {
  const encoderAt = (number: number) => objects.get<GPUCommandEncoder>(number);
  const regionAt = (address: number) => {
    const [texture = 0, mipLevel, x, y, width = 0, height = 0, z] = memory.words(address, 7);
    return {
      corner: { texture: objects.get<GPUTexture>(texture), mipLevel, origin: { x, y, z } },
      size: { width, height },
    };
  };
  return {
    createEncoder: () => objects.add(device.createCommandEncoder()),
    submit(encoder: number): void {
      device.queue.submit([encoderAt(encoder).finish()]);
    },
    writeBuffer(buffer: number, offset: number, bytes: number, count: number): void {
      device.queue.writeBuffer(objects.get(buffer), offset, memory.bytes, bytes, count);
    },
    writeTexture(region: number, bytes: number, count: number): void {
      const { corner, size } = regionAt(region);
      device.queue.writeTexture(corner, memory.span(bytes, count), { bytesPerRow: count / size.height }, size);
    },
    clearBuffer(encoder: number, buffer: number, bytes: number): void {
      encoderAt(encoder).clearBuffer(objects.get(buffer), 0, bytes);
    },
    copyBuffer(encoder: number, from: number, to: number, toOffset: number, bytes: number): void {
      encoderAt(encoder).copyBufferToBuffer(objects.get(from), 0, objects.get(to), toOffset, bytes);
    },
    copyTexture(encoder: number, region: number, to: number): void {
      const { corner, size } = regionAt(region);
      encoderAt(encoder).copyTextureToTexture(corner, { ...corner, texture: objects.get(to) }, size);
    },
    resolveTimestamps(encoder: number, queries: number, count: number, to: number): void {
      encoderAt(encoder).resolveQuerySet(objects.get(queries), 0, count, objects.get(to), 0);
    },
    map(buffer: number, bytes: number, request: number): void {
      const answer = (mapped: boolean) => () => {
        exports.brazier_answer_map(request, mapped);
      };
      objects.get<GPUBuffer>(buffer).mapAsync(mapForReading, 0, bytes).then(answer(true), answer(false));
    },
    readAndUnmap(number: number, bytes: number, count: number): boolean {
      const buffer = objects.get<GPUBuffer>(number);
      if (buffer.mapState !== 'mapped') return false; // Losing the device unmaps it.
      memory.bytes.set(new Uint8Array(buffer.getMappedRange(0, count)), bytes);
      buffer.unmap();
      return true;
    },
  };
}

export function passImports(objects: Objects) {
  const offsets = new Uint32Array(2);
  let pass: GPUComputePassEncoder & GPURenderPassEncoder;
  let timestampWrites: GPURenderPassTimestampWrites | undefined;
  let lastPipeline = 0;
  const begin = (begun: GPUComputePassEncoder | GPURenderPassEncoder): void => {
    pass = begun as typeof pass;
    timestampWrites = undefined;
    lastPipeline = 0;
  };
  return {
    timeNextPass(queries: number, first: number): void {
      timestampWrites = {
        querySet: objects.get(queries),
        beginningOfPassWriteIndex: first,
        endOfPassWriteIndex: first + 1,
      };
    },
    beginCompute(encoder: number): void {
      begin(objects.get<GPUCommandEncoder>(encoder).beginComputePass({ timestampWrites }));
    },
    beginRender(
      encoder: number,
      color: number,
      resolve: number,
      depth: number,
      clearsColor: number,
      clearDepth: number,
      writesDepth: number,
    ): void {
      const colorAttachment: GPURenderPassColorAttachment = {
        view: objects.get<GPUTextureView>(color),
        resolveTarget: objects.get<GPUTextureView | undefined>(resolve),
        loadOp: clearsColor ? 'clear' : 'load',
        storeOp: 'store',
      };
      const depthUse: Partial<GPURenderPassDepthStencilAttachment> =
        clearDepth >= 0 || writesDepth
          ? {
              depthLoadOp: clearDepth >= 0 ? 'clear' : 'load',
              depthStoreOp: 'store',
              depthClearValue: Math.max(clearDepth, 0),
            }
          : { depthReadOnly: true };
      begin(
        objects.get<GPUCommandEncoder>(encoder).beginRenderPass({
          colorAttachments: color ? [colorAttachment] : [],
          depthStencilAttachment: depth
            ? { view: objects.get<GPUTextureView>(depth), stencilReadOnly: true, ...depthUse }
            : undefined,
          timestampWrites,
        }),
      );
    },
    use(pipeline: number, group: number, slots: number, firstOffset: number, secondOffset: number): void {
      offsets[0] = firstOffset;
      offsets[1] = secondOffset;
      if (pipeline !== lastPipeline) pass.setPipeline(objects.get<Pipeline>((lastPipeline = pipeline)).get());
      pass.setBindGroup(0, objects.get<GPUBindGroup>(group), offsets, 0, slots);
    },
    dispatch(x: number, y: number): void {
      if (x * y > 0) pass.dispatchWorkgroups(x, y); // Browsers warn of an empty one.
    },
    dispatchIndirect(buffer: number): void {
      pass.dispatchWorkgroupsIndirect(objects.get(buffer), 0);
    },
    setViewport(x: number, y: number, width: number, height: number): void {
      pass.setViewport(x, y, width, height, 0, 1);
      pass.setScissorRect(x, y, width, height);
    },
    setIndices(buffer: number, areShort: number): void {
      pass.setIndexBuffer(objects.get(buffer), areShort ? 'uint16' : 'uint32');
    },
    draw(vertices: number, instances: number, firstInstance: number): void {
      pass.draw(vertices, instances, 0, firstInstance);
    },
    drawIndirect(buffer: number, offset: number, indexed: number): void {
      if (indexed) pass.drawIndexedIndirect(objects.get(buffer), offset);
      else pass.drawIndirect(objects.get(buffer), offset);
    },
    endPass(): void {
      pass.end();
    },
  };
}

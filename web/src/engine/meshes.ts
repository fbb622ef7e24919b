// meshoptimizer's simplifier, for src/runtime/scenery/browser/meshoptimizer.cpp. Its strides are in bytes.
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import type { Memory } from './memory.js';

export const simplifierReady = MeshoptSimplifier.ready;

export function meshImports(memory: () => Memory): Record<string, unknown> {
  const rows = (address: number, count: number, stride: number) =>
    [memory().floats(address, (count * stride) / 4), stride / 4] as const;
  return {
    scale: (positions: number, vertices: number, stride: number) =>
      MeshoptSimplifier.getScale(...rows(positions, vertices, stride)),
    simplify(
      result: number,
      indices: number,
      corners: number,
      positions: number,
      vertices: number,
      stride: number,
      attributes: number,
      attributeStride: number,
      weights: number,
      weightCount: number,
      locks: number,
      wantedCorners: number,
      largestError: number,
      permissive: number,
      error: number,
    ): number {
      const [kept, strayed] = MeshoptSimplifier.simplifyWithAttributes(
        memory().words(indices, corners),
        ...rows(positions, vertices, stride),
        ...rows(attributes, vertices, attributeStride),
        [...memory().floats(weights, weightCount)],
        memory().span(locks, vertices),
        wantedCorners,
        largestError,
        permissive ? ['Permissive'] : [],
      );
      memory().words(result, kept.length).set(kept);
      memory().view.setFloat32(error, strayed, true);
      return kept.length;
    },
  };
}

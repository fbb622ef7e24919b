import {
  CustomBlending,
  type Material,
  OneFactor,
  OneMinusSrcAlphaFactor,
  OneMinusSrcColorFactor,
  ZeroFactor,
} from 'three';
import type { DrawCommand } from '../../index.js';

export function setBlending(
  material: Material,
  { blend, writesDepth }: Pick<DrawCommand, 'blend' | 'writesDepth'>,
): void {
  material.blending = CustomBlending;
  material.blendSrc = blend === 'multiply' ? ZeroFactor : OneFactor;
  material.blendDst = blend === 'multiply' ? OneMinusSrcColorFactor : OneMinusSrcAlphaFactor;
  material.blendSrcAlpha = OneFactor;
  material.blendDstAlpha = OneMinusSrcAlphaFactor;
  material.depthWrite = writesDepth;
}

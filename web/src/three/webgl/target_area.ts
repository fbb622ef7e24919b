import { Vector2, type Vector4, type WebGLRenderer } from 'three';

const size = new Vector2();

/** In pixels, of what is being drawn into. */
export function targetSize(renderer: WebGLRenderer, into: Vector2): Vector2 {
  const target = renderer.getRenderTarget();
  const gl = renderer.getContext();
  const level = renderer.getActiveMipmapLevel();
  return target
    ? into.set(Math.max(target.width >> level, 1), Math.max(target.height >> level, 1))
    : into.set(gl.drawingBufferWidth, gl.drawingBufferHeight);
}

/** three.js's is empty until the game has set a size or a target, and WebGL's is then the whole canvas. */
export function currentViewport(renderer: WebGLRenderer, into: Vector4): Vector4 {
  if (renderer.getCurrentViewport(into).z > 0) return into;
  return into.set(0, 0, ...targetSize(renderer, size).toArray());
}

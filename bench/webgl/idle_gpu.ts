import { WebGLRenderer } from 'three';

/** A software GPU would take minutes, so each of its draws stops at one instance. The main thread's work is the same. */
export function rendererWithIdleGpu(width: number, height: number): { renderer: WebGLRenderer; drain: () => void } {
  const renderer = new WebGLRenderer();
  renderer.setSize(width, height);
  const gl = renderer.getContext() as WebGL2RenderingContext;
  const [arrays, elements] = [gl.drawArraysInstanced.bind(gl), gl.drawElementsInstanced.bind(gl)];
  gl.drawArraysInstanced = (mode, first, count) => arrays(mode, first, count, 1);
  gl.drawElementsInstanced = (mode, count, type, offset) => elements(mode, count, type, offset, 1);
  gl.enable(gl.RASTERIZER_DISCARD);
  // So that no timed call waits for the GPU's process.
  const drain = () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  return { renderer, drain };
}

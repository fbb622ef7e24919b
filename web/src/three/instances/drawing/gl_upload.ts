import type { Table } from '../data/table.js';

/** Writes into a table's texture by WebGL's own calls, and leaves all as three.js believes it to be. */
export function uploadByGl(gl: WebGL2RenderingContext, handle: WebGLTexture, table: Table): void {
  const format = table.channels === 1 ? gl.RED_INTEGER : gl.RGBA_INTEGER;
  const bound = gl.getParameter(gl.TEXTURE_BINDING_2D) as WebGLTexture | null;
  gl.bindTexture(gl.TEXTURE_2D, handle);
  withPlainUnpacking(gl, () =>
    table.takeChanges((x, y, width, height, offset) =>
      gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, format, gl.UNSIGNED_INT, table.words, offset),
    ),
  );
  gl.bindTexture(gl.TEXTURE_2D, bound);
}

export function withPlainUnpacking(gl: WebGL2RenderingContext, write: () => void): void {
  const wanted = [
    [gl.UNPACK_FLIP_Y_WEBGL, 0],
    [gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, 0],
    [gl.UNPACK_ALIGNMENT, 4],
  ] as const;
  const before = wanted.map(([name]) => [name, Number(gl.getParameter(name))] as const);
  for (const [name, value] of wanted) gl.pixelStorei(name, value);
  write();
  for (const [name, value] of before) gl.pixelStorei(name, value);
}

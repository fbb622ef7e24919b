interface Extension {
  FIRST_VERTEX_CONVENTION_WEBGL: number;
  LAST_VERTEX_CONVENTION_WEBGL: number;
  PROVOKING_VERTEX_WEBGL: number;
  provokingVertexWEBGL(convention: number): void;
}

/**
 * WebGL takes a flat value from a triangle's last vertex. Direct3D and Metal take the first, so on those a browser
 * emulates it, slowly, and offers this way out. Ours are the same at every vertex.
 */
export class ProvokingVertex {
  /** Null if it would gain nothing, or the game has chosen the first vertex already. */
  readonly #extension: Extension | null;

  constructor(gl: WebGLRenderingContext | WebGL2RenderingContext) {
    const offered = gl.getExtension('WEBGL_provoking_vertex') as Extension | null;
    const isLast = offered && gl.getParameter(offered.PROVOKING_VERTEX_WEBGL) === offered.LAST_VERTEX_CONVENTION_WEBGL;
    this.#extension = isLast ? offered : null;
  }

  useFirst(): void {
    this.#extension?.provokingVertexWEBGL(this.#extension.FIRST_VERTEX_CONVENTION_WEBGL);
  }

  restore(): void {
    this.#extension?.provokingVertexWEBGL(this.#extension.LAST_VERTEX_CONVENTION_WEBGL);
  }
}

import type { Vec2Like, Vec3Like } from './core/values.js';
import type { Link } from './engine/link.js';
import type { MeshData, UvRect } from './generated/types.js';

/** Triangles for `World.addMesh`, centred on the origin. Flat ones face up, and round ones stand along Y. */
export class Shapes {
  readonly #link: Link;

  /** @internal */
  constructor(link: Link) {
    this.#link = link;
  }

  /** `faces` are those toward +X, -X, +Y, -Y, +Z and -Z. */
  box(size: Vec3Like | number = 1, faces: readonly Required<UvRect>[] = []): MeshData {
    return this.#link.call('make_box', size, faces);
  }

  /** A rectangle that faces up, with its width along X and its depth along Z. */
  plane(width = 1, depth = 1): MeshData {
    return this.#link.call('make_plane', width, depth);
  }

  /** A filled circle that faces up. */
  disc(radius = 0.5, sides = 32): MeshData {
    return this.#link.call('make_disc', radius, sides);
  }

  /** A circle with a hole, which faces up. */
  ring(innerRadius = 0.25, outerRadius = 0.5, sides = 32): MeshData {
    return this.#link.call('make_ring', innerRadius, outerRadius, sides);
  }

  /** With eight sides or fewer, each is flat. So a cone of four is a pyramid. */
  cylinder(topRadius = 0.5, bottomRadius = 0.5, height = 1, sides = 24): MeshData {
    return this.#link.call('make_cylinder', topRadius, bottomRadius, height, sides);
  }

  /** A cone that stands along Y, centred on the origin. */
  cone(radius = 0.5, height = 1, sides = 24): MeshData {
    return this.#link.call('make_cone', radius, height, sides);
  }

  /** A sphere, centred on the origin. */
  sphere(radius = 0.5, sides = 32): MeshData {
    return this.#link.call('make_sphere', radius, sides);
  }

  /** Turns an outline of (radius, height) about Y. The surface faces outward where the outline runs upward. */
  lathe(outline: readonly Vec2Like[] | Float32Array, sides = 24): MeshData {
    return this.#link.call('make_lathe', outline, sides);
  }
}

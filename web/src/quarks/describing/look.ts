// How a system is drawn. Unlike its births, a change of this reaches the particles that are alive.
import type { Material, MeshStandardMaterial, Texture } from 'three';
import type { ParticleSystem } from '../particle_system.js';
import type { Json } from '../parts/part.js';
import { RenderMode } from '../parts/render_mode.js';
import { keyOfGeometry, keyOfTexture } from './assets.js';

// eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- `isLit` has checked its type.
const litMaterialOf = ({ material }: ParticleSystem) => material as MeshStandardMaterial;

export interface Look {
  /** Fields of the system's JSON. */
  fields: Json;
  material: Json;
  texture: Json | undefined;
  visible: boolean;
  /** Those of its texture and its geometry. */
  keys: (string | undefined)[];
  /** What its material has, and a particle's diffuse light lacks. */
  lost: string[];
}

export const mapOf = (material: Material): Texture | undefined =>
  (material as { map?: Texture | null }).map ?? undefined;

/** three.quarks lights only these. It has no use for another material's colour. */
export const isLit = ({ renderMode, material }: ParticleSystem): boolean =>
  renderMode === RenderMode.Mesh && 'isMeshStandardMaterial' in material;

function describeMaterial(system: ParticleSystem): Json {
  const { blending, blendSrc, blendDst, blendEquation, transparent, premultipliedAlpha, side, alphaTest, depthTest } =
    system.material;
  const json = {
    blending,
    blendSrc,
    blendDst,
    blendEquation,
    transparent,
    premultipliedAlpha,
    side,
    alphaTest,
    depthTest,
  };
  if (!isLit(system)) return { type: 'MeshBasicMaterial', ...json };
  const { color, opacity } = litMaterialOf(system);
  const hex = color.toArray().reduce((sum, level) => 256 * sum + Math.round(255 * Math.min(level, 1)), 0);
  return { type: 'MeshStandardMaterial', ...json, color: hex, opacity };
}

function lostOf(material: MeshStandardMaterial): string[] {
  const maps = Object.entries(material)
    .filter(([key, value]) => key.endsWith('Map') && value)
    .map(([key]) => key);
  return material.emissive.getHex() * material.emissiveIntensity > 0 ? ['emissive', ...maps] : maps;
}

/** A play has the order and the visibility of the first system, and the others' orders count from that. */
export function lookOf(system: ParticleSystem, first: ParticleSystem): Look {
  const { uTileCount, vTileCount, blendTiles, softParticles, softNearFade, softFarFade, reportsDeaths } = system;
  const renderOrder = system.renderOrder - first.renderOrder;
  const map = mapOf(system.material);
  return {
    fields: {
      uTileCount,
      vTileCount,
      blendTiles,
      softParticles,
      softNearFade,
      softFarFade,
      reportsDeaths,
      renderOrder,
    },
    material: describeMaterial(system),
    texture: map && { wrap: [map.wrapS, map.wrapT], magFilter: map.magFilter },
    visible: system === first || system.emitter.visible,
    keys: [map && keyOfTexture(map), keyOfGeometry(system.instancingGeometry)],
    lost: isLit(system) ? lostOf(litMaterialOf(system)) : [],
  };
}

// three.quarks changes the shaders of these, and Brazier lights particles by itself.
import { MeshPhysicalMaterial, MeshStandardMaterial } from 'three';

export class ParticleMeshStandardMaterial extends MeshStandardMaterial {}

export class ParticleMeshPhysicsMaterial extends MeshPhysicalMaterial {}

export function registerShaderChunks(): void {
  // Brazier's shader needs none.
}

import { createBrazier } from 'brazier/three';
import * as THREE from 'three/webgpu';

const brazier = await createBrazier(new THREE.WebGPURenderer());
const fire = await brazier.load('fire');
new THREE.Scene().add(brazier);
fire.play({ rotation: new THREE.Euler(), scale: new THREE.Vector3(1, 2, 1) }).move(new THREE.Matrix4());
// @ts-expect-error The option is misspelt.
brazier.playOn(new THREE.Group(), fire, { inheritsScale: false });

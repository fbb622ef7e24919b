// A sunset, and its light. It uses only built-in materials, which both of three.js's renderers can draw.
import { BackSide, Color, DirectionalLight, Fog, Group, HemisphereLight, MathUtils, Mesh } from 'three';
import { MeshBasicMaterial, RepeatWrapping, SphereGeometry, Vector3 } from 'three';
import { gradient, noise, paint } from './paint.js';

const { smoothstep } = MathUtils;

export const skyRadius = 1500;
const haze = '#e8806c';
const towardSun = new Vector3(-0.42, 0.135, -0.9).normalize();
/** Higher than the sun is drawn, so that a shadow stays near enough to judge a jump by. */
const towardLight = towardSun.clone().setY(0.62).normalize();
/** Metres from the middle of the shadow map to its edge, and its size in texels. */
const [shadowReach, shadowSize] = [20, 1024];

const clearSky = gradient([0, haze], [0.05, '#f0907a'], [0.13, '#b8629c'], [0.26, '#5548a8'], [0.7, '#161a52']);
const cloudShade = gradient([0.02, '#c86680'], [0.14, '#7a4488'], [0.4, '#352c70']);
const cloudLight = gradient([0.02, '#ffc890'], [0.14, '#ffa088'], [0.4, '#e0709c']);
const [glow, shade, light, way] = [new Color('#ffcf80'), new Color(), new Color(), new Vector3()];

/** `u` goes round as a sphere's does. `v` climbs from the horizon, slowly at first, where the player looks. */
function shadeSky(u: number, v: number, into: Color): void {
  const y = v * v;
  const across = Math.sqrt(1 - y * y);
  way.set(-Math.cos(2 * Math.PI * u) * across, y, Math.sin(2 * Math.PI * u) * across);
  const nearSun = Math.max(way.dot(towardSun), 0);
  clearSky(y, into).lerp(glow, (0.35 * nearSun ** 14 + 0.65 * nearSun ** 120) * smoothstep(y, 0, 0.04));

  // Clouds lie on a flat ceiling. They are lit where they thin toward the sun.
  const [x, z] = [(1.1 * way.x) / (y + 0.14), (1.1 * way.z) / (y + 0.14)];
  const density = noise(x, z, 4);
  const cover = smoothstep(density, 0.02, 0.38) * smoothstep(y, 0.015, 0.08);
  if (cover === 0) return;
  const thinning = density - noise(x + 0.14 * towardSun.x, z + 0.14 * towardSun.z, 4);
  cloudLight(y, light).lerp(glow, nearSun ** 10);
  into.lerp(cloudShade(y, shade).lerp(light, smoothstep(thinning, -0.15, 0.3)), 0.85 * cover);
}

function createDome(): Mesh {
  const geometry = new SphereGeometry(skyRadius, 48, 64);
  const [position, uv] = [geometry.getAttribute('position'), geometry.getAttribute('uv')];
  for (let at = 0; at < uv.count; at++) uv.setY(at, Math.sqrt(Math.max(position.getY(at) / skyRadius, 0)));
  const map = paint(1536, 256, shadeSky);
  map.wrapS = RepeatWrapping;
  const dome = new Mesh(geometry, new MeshBasicMaterial({ map, side: BackSide, fog: false }));
  dome.renderOrder = 2; // After all that hides it, so that those pixels are not shaded twice.
  return dome;
}

function createSun(): Mesh {
  const material = new MeshBasicMaterial({ color: new Color('#ffe6b0').multiplyScalar(2.5), fog: false });
  const sun = new Mesh(new SphereGeometry(0.036 * skyRadius, 32, 16), material);
  sun.position.copy(towardSun).multiplyScalar(0.95 * skyRadius);
  return sun;
}

export class Sky extends Group {
  readonly fog = new Fog(haze, 10, 900);
  readonly #sunlight = new DirectionalLight('#ffc48c', 3.2);

  constructor() {
    super();
    const { shadow } = this.#sunlight;
    this.#sunlight.castShadow = true;
    shadow.mapSize.setScalar(shadowSize);
    shadow.normalBias = 0.06;
    Object.assign(shadow.camera, { left: -shadowReach, right: shadowReach, top: shadowReach, bottom: -shadowReach });
    shadow.camera.far = 6 * shadowReach;
    // The far side of the sky, which keeps a knight bright when the sun is behind it.
    const skylight = new DirectionalLight('#d0d0ff', 1.6);
    skylight.position.set(-towardSun.x, 0.45, -towardSun.z);
    const ambient = new HemisphereLight('#9ca4ff', '#ff8858', 1.1);
    this.add(createDome(), createSun(), ambient, skylight, this.#sunlight, this.#sunlight.target);
  }

  /** Shadows fall only near this point. */
  centreShadowsOn(point: Vector3): void {
    // The map moves by whole texels, or the edges of shadows would crawl.
    const { target, position, shadow } = this.#sunlight;
    const texel = (2 * shadowReach) / shadowSize;
    const { quaternion } = shadow.camera;
    target.position.copy(point).applyQuaternion(quaternion.clone().invert());
    target.position.divideScalar(texel).round().multiplyScalar(texel).applyQuaternion(quaternion);
    position.copy(target.position).addScaledVector(towardLight, 3 * shadowReach);
  }
}

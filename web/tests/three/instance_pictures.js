// Instances look as plain meshes of the same material do.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { countPixels, picture, psnr } from '../pictures.js';

/** Each pair is of instances and of plain meshes. No two pairs are alike, so none can pass by showing nothing. */
export function assertAlike(name, pairs) {
  let before;
  for (const [label, [ours, theirs]] of Object.entries(pairs)) {
    const expected = picture(`${name}-${label}-plain`, theirs);
    const likeness = psnr(picture(`${name}-${label}`, ours), expected);
    assert(likeness >= 40, `${label}: ${likeness} dB`);
    assert(!before || psnr(before, expected) < 38, `${label} is like the picture before it`);
    before = expected;
  }
}

export function testInstancePictures({ name, run, release }) {
  test(`${name}: instances match meshes, with shadows, fog and an environment map, as they change`, async () => {
    const pairs = await run(async (kind) => {
      const game = await newSquare(kind, { environment: true });
      const geometry = new THREE.TorusKnotGeometry(0.5, 0.18, 32, 6);
      const material = new THREE.MeshStandardMaterial({ metalness: 0.6, roughness: 0.3 });
      const instances = withShadows(game.effects.createInstancedMesh(geometry, material));
      const plain = new THREE.Group();
      const meshes = places.map((matrix, id) => {
        const own = material.clone();
        instances.setMatrixAt(id, matrix);
        instances.setColorAt(id, own.color.setHSL(id / 5, 0.8, 0.6));
        return placed(plain, withShadows(new THREE.Mesh(geometry, own)), matrix);
      });
      const shoot = () => game.shootEach([instances, plain]);
      const pairs = { first: await shoot() };

      instances.deleteInstance(0);
      instances.setVisibleAt(1, (meshes[0].visible = meshes[1].visible = false));
      instances.setMatrixAt(3, meshes[3].parent.matrix.makeTranslation(-1, 1, 2));
      for (const each of [material, ...meshes.map((mesh) => mesh.material)]) each.emissive.set(0x004000);
      for (const each of [instances, plain]) each.rotateY(0.3).scale.set(1.1, 0.9, 1);
      pairs.changed = await shoot();

      // It grows past its first textures, and tweens.
      for (let more = 0; more < 1500; more++) instances.addInstance(matrixOf([100 + more, 0, 0]));
      instances.setVisibleAt(0, false);
      instances.tween([2, 3], { position: [0, 1, -1], scale: 1.3, relative: true, duration: 2, easing: 'backOut' });
      instances.tween(3, { rotation: new THREE.Euler(1, 2, 0), color: 0xff0000, duration: 1.5, pulse: true });
      game.effects.update(0.75);
      for (const id of [2, 3]) instances.getMatrixAt(id, meshes[id].parent.matrix);
      instances.getColorAt(3, meshes[3].material.color);
      pairs.tweened = await shoot();
      return pairs;
    });
    assertAlike(`instances-${name}`, pairs);
  });

  test(`${name}: levels of detail, groups, glass, leaves, a lamp's shadows and an overriding material are as for meshes`, async () => {
    const pairs = await run(async (kind) => {
      const game = await newSquare(kind);
      const paints = [0xff0000, 0x00ff00].map((color) => new THREE.MeshLambertMaterial({ color }));
      const [near, far] = [new THREE.BoxGeometry(), new THREE.OctahedronGeometry(0.8)];
      const faces = [0, 1, 1, 0, 1, 0].map((at) => paints[at]);
      const instances = game.effects.createInstancedMesh(near, faces).addLevel(9, far, paints[1]);
      instances.maxDistance = 14;
      const plain = new THREE.Group();
      places.forEach((matrix, id) => {
        instances.addInstance(matrix);
        placed(plain, id === 3 ? new THREE.Mesh(far, paints[1]) : new THREE.Mesh(near, faces), matrix);
      });
      instances.addInstance(matrixOf([2, 1, -9]));
      [instances, plain].forEach(withShadows);
      const pairs = { levels: await game.shootEach([instances, plain]) };

      const lamp = Object.assign(new THREE.PointLight(0xffffff, THREE.REVISION < 155 ? 1 : 20), { castShadow: true });
      lamp.shadow.mapSize.set(128, 128);
      game.scene.add(lamp.translateY(2.5));
      pairs.lamp = await game.shootEach([instances, plain]);

      game.scene.remove(lamp).overrideMaterial = new THREE.MeshNormalMaterial();
      pairs.normals = await game.shootEach([instances, plain]);
      game.scene.overrideMaterial = null;

      const glass = new THREE.MeshBasicMaterial({ transparent: true, opacity: 0.6 });
      const [panes, plainPanes] = [game.effects.createInstancedMesh(near, glass), new THREE.Group()];
      for (const [id, z] of [2, -1, 4, 0.5].entries()) {
        const pane = placed(
          plainPanes,
          new THREE.Mesh(near, glass.clone()),
          matrixOf([id / 5, 0.6 + (z + 1) * 0.4, z]),
        );
        panes.addInstance(pane.parent.matrix);
        panes.setColorAt(id, pane.material.color.setHSL(id / 4, 1, 0.5));
      }
      pairs.glass = await game.shootEach([panes, plainPanes]);

      const texels = Uint8Array.of(230, 128, 200, 255, 128, 30, 200, 0, 128, 128, 255, 255, 30, 128, 200, 255);
      const map = Object.assign(new THREE.DataTexture(texels, 2, 2), { needsUpdate: true });
      const leafy = new THREE.MeshPhongMaterial({ map, normalMap: map, alphaTest: 0.5, side: THREE.DoubleSide });
      const leaf = new THREE.PlaneGeometry(1.5, 1.5);
      leaf.computeTangents();
      leaf.morphAttributes.position = [leaf.clone().rotateX(-1).attributes.position];
      const [leaves, plainLeaves] = [game.effects.createInstancedMesh(leaf, leafy), new THREE.Group()];
      for (const matrix of places.slice(0, 2)) {
        leaves.addInstance(matrix);
        for (const each of [leaves, placed(plainLeaves, new THREE.Mesh(leaf, leafy), matrix)])
          Object.assign(each, { castShadow: true }).morphTargetInfluences[0] = 0.5;
      }
      pairs.leaves = await game.shootEach([leaves, plainLeaves]);
      return pairs;
    });
    if (release === 171) delete pairs.lamp; // It overlooks a light that is added after the first frame.
    assertAlike(`instances-${name}`, pairs);
  });

  test(`${name}: a crowd matches SkinnedMesh at ten times in three clips, with its shadows`, async () => {
    const pairs = await run(async (kind) => {
      const game = await newSquare(kind);
      const crowd = game.effects.instance(newCharacter(), 4);
      const spots = [
        matrixOf([-3, 0, 0]),
        matrixOf([-1, 0, 2], [0, 0.5, 0]),
        matrixOf([2.5, 0, 1], [0, 0, 0], [-1, 1, 1]),
      ];
      const clips = ['sway', 'leap', 'jerk'];
      const plain = new THREE.Group();
      placed(plain, newCharacter().scene, matrixOf([0, 0, -3]));
      crowd.setMatrixAt(3, matrixOf([0, 0, -3]));
      const mixers = clips.map((clip, id) => {
        const { scene, animations } = newCharacter();
        const mixer = new THREE.AnimationMixer(placed(plain, scene, spots[id]));
        const action = mixer.clipAction(animations[id]).play();
        if (clip === 'leap') action.setLoop(THREE.LoopOnce).clampWhenFinished = true;
        crowd.setMatrixAt(id, spots[id]);
        crowd.playClip(id, clip, { loop: clip !== 'leap' });
        return mixer;
      });
      const pairs = {};
      for (let step = 1; step <= 10; step++) {
        for (const each of [game.effects, ...mixers]) each.update(0.237);
        pairs[step] = await game.shootEach([crowd, plain]);
      }
      return pairs;
    });
    assertAlike(`crowd-${name}`, pairs);
  });

  test(`${name}: each of a crowd has the morph weights of its own clip, in its light and its shadow`, async () => {
    const pairs = await run(async (kind) => {
      const game = await newSquare(kind);
      game.renderer.shadowMap.enabled = THREE.REVISION !== '171';
      const crowd = game.effects.instance(newMorpher());
      const spots = [-3, -0.5, 2].map((x) => matrixOf([x, -1, 1], [0, x / 4, 0]));
      const plain = new THREE.Group();
      const mixers = spots.map((spot) => {
        crowd.addInstance(spot);
        const { scene } = newMorpher();
        // r171 gives its own meshes the same weights if they share a shader, as all do in a shadow map.
        scene.traverse(({ material }) => material && (material.customProgramCacheKey = () => material.uuid));
        return new THREE.AnimationMixer(placed(plain, scene, spot));
      });
      const pairs = {};
      // The first clip moves no weight, and the others are baked after it has been drawn.
      for (const id of [2, 1, 0]) {
        crowd.playClip(id, crowd.animations[id].name);
        mixers[id].clipAction(crowd.animations[id]).play();
        for (const each of [game.effects, ...mixers]) each.update(0.37);
        pairs[2 - id] = await game.shootEach([crowd, plain]);
      }
      for (const each of [game.effects, ...mixers]) each.update(0.87);
      return { ...pairs, 3: await game.shootEach([crowd, plain]) };
    });
    assertAlike(`morphs-${name}`, pairs);
  });
}

export function testShaderMaterials({ name, run }) {
  test(`${name}: a game's own shaders draw instances, with their values, and still draw its meshes`, async () => {
    const pairs = await run(async (kind) => {
      const game = await newSquare(kind);
      const geometry = new THREE.SphereGeometry(0.7, 12, 8);
      const fragmentShader =
        'precision highp float; varying vec3 shade; void main() { gl_FragColor = vec4(shade, 1.0); }';
      const body = `attribute vec3 glow; attribute float swell; varying vec3 shade;
        void main() {
          shade = glow * normalize(normalMatrix * normal).z;
          gl_Position = projectionMatrix * modelViewMatrix * vec4(position * swell, 1.0);
        }`;
      const rawHead = `attribute vec3 position, normal;
        uniform mat4 projectionMatrix; uniform mat4 modelViewMatrix; uniform mat3 normalMatrix;`;
      const aware = `attribute vec3 glow; attribute float swell; varying vec3 shade;
        void main() {
          vec4 place = vec4(position * swell, 1.0);
          #ifdef USE_INSTANCING
            place = instanceMatrix * place;
          #endif
          shade = glow.bgr;
          gl_Position = projectionMatrix * modelViewMatrix * place;
        }`;
      const patched = new THREE.MeshPhongMaterial();
      patched.onBeforeCompile = (shader) => {
        const bend = '#include <begin_vertex>\ntransformed.y *= 1.5 * swell;';
        shader.vertexShader = `attribute float swell;\n${shader.vertexShader.replace('#include <begin_vertex>', bend)}`;
      };
      const pairs = {};
      for (const [label, material] of Object.entries({
        shader: new THREE.ShaderMaterial({ vertexShader: body, fragmentShader }),
        aware: new THREE.ShaderMaterial({ vertexShader: aware, fragmentShader }),
        raw: new THREE.RawShaderMaterial({ vertexShader: rawHead + body, fragmentShader }),
        patched,
      })) {
        const { instances, plain } = withValues(game, geometry, material);
        pairs[label] = await game.shootEach([instances, plain]);
      }
      return pairs;
    });
    assertAlike(`instances-${name}`, pairs);
  });
}

export function testNodeMaterials({ name, run }) {
  test(`${name}: a game's node material draws instances, with their values`, async () => {
    const pairs = await run(async (kind) => {
      const [{ MeshPhongNodeMaterial }, tsl] = await Promise.all([import('three/webgpu'), import('three/tsl')]);
      const game = await newSquare(kind);
      const material = new MeshPhongNodeMaterial({ colorNode: tsl.attribute('glow') });
      material.positionNode = tsl.positionLocal.add(tsl.normalLocal.mul(tsl.attribute('swell', 'float').sub(1)));
      const { instances, plain } = withValues(game, new THREE.SphereGeometry(0.7, 12, 8), material);
      [instances, plain].forEach(withShadows);
      return {
        nodes: await game.shootEach([instances, plain]),
        none: await game.shootEach([new THREE.Group(), new THREE.Group()]),
      };
    });
    assertAlike(`instances-${name}`, pairs);
  });
}

export function testHabits({ name, run, kind: renderer }) {
  test(`${name}: passes and shaders that games commonly have treat instances as meshes`, async () => {
    const { pairs, logged } = await run(async (kind) => {
      const game = await newSquare(kind);
      const both = (material, geometry = new THREE.BoxGeometry(), matrices = places) => {
        const [instances, plain] = [game.effects.createInstancedMesh(geometry, material), new THREE.Group()];
        for (const matrix of matrices)
          instances.addInstance(placed(plain, new THREE.Mesh(geometry, material), matrix).parent.matrix);
        return [instances, plain];
      };
      const eachMesh = (objects, visit) =>
        objects.forEach((root) => root.traverse((each) => each.isMesh && visit(each)));
      const crates = both(new THREE.MeshNormalMaterial());
      crates[0].addLevel(20);
      const [kept, dark] = [new Map(), new THREE.MeshBasicMaterial({ color: 0 })];
      await game.shootEach(crates);
      eachMesh(crates, (mesh) => kept.set(mesh, mesh.material) && (mesh.material = dark));
      const pairs = { darkened: await game.shootEach(crates) };
      eachMesh(crates, (mesh) => (mesh.material = kept.get(mesh)));
      pairs.restored = await game.shootEach(crates);
      eachMesh(crates, (mesh) => (mesh.visible = false));
      pairs.hidden = await game.shootEach(crates);

      const colors = new THREE.InstancedBufferAttribute(Float32Array.of(1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 0, 1), 3);
      const [painted, geometry] = [new THREE.MeshBasicMaterial(), new THREE.BoxGeometry()];
      let windy = new THREE.MeshLambertMaterial();
      if (kind === 'webgl') {
        painted.vertexColors = Boolean(geometry.setAttribute('color', colors));
        windy.onBeforeCompile = (shader) => {
          (windy.userData.shader = shader).uniforms.wind = { value: 0 };
          const bend = '#include <begin_vertex>\ntransformed.y += wind * modelMatrix[3].x;';
          shader.vertexShader = `uniform float wind;\n${shader.vertexShader.replace('#include <begin_vertex>', bend)}`;
        };
      } else {
        const tsl = await import('three/tsl');
        painted.colorNode = tsl.instancedBufferAttribute(colors);
        windy = new (await import('three/webgpu')).MeshLambertNodeMaterial();
        windy.positionNode = tsl.positionLocal.add(
          tsl.vec3(
            0,
            tsl.modelWorldMatrix
              .mul(tsl.vec4(0, 0, 0, 1))
              .x.abs()
              .mul(0.3),
            0,
          ),
        );
      }
      const trees = both(windy, undefined, places.slice(0, 2));
      await game.shootEach(trees);
      if (kind === 'webgl') windy.userData.shader.uniforms.wind.value = -0.4;
      pairs.wind = await game.shootEach(trees);

      const row = [
        game.effects.createInstancedMesh(geometry, painted, 4),
        new THREE.InstancedMesh(geometry, painted, 4),
      ];
      for (const each of row) [-50, -2, 0, 2].forEach((x, id) => each.setMatrixAt(id, matrixOf([x, 1, 0])));
      row[0].setVisibleAt(2, false);
      row[1].setMatrixAt(2, matrixOf([50, 0, 0]));
      await game.shootEach(row);
      pairs.attribute = await game.shootEach(row);
      if (kind !== 'webgl') return { pairs, logged: game.logged };

      const normalMap = Object.assign(new THREE.DataTexture(Uint8Array.of(255, 128, 128, 255), 1, 1), {
        needsUpdate: true,
      });
      pairs.normals = await game.shootEach(
        both(new THREE.MeshPhongMaterial({ normalMap, normalMapType: THREE.ObjectSpaceNormalMap })),
      );
      return { pairs, logged: game.logged };
    });
    assertAlike(`habits-${renderer}`, pairs);
    assert.match(logged.join('\n'), /^the instances "" cannot be culled[^\n]*$/);
  });
}

export function testMotionVectors({ name, run }) {
  test(`${name}: motion vectors follow tweens, and instances at rest have none`, async () => {
    const pairs = await run(async (kind) => {
      const [{ RenderTarget }, { mrt, vec4, velocity }] = await Promise.all([
        import('three/webgpu'),
        import('three/tsl'),
      ]);
      const game = await newGame(kind);
      const { renderer, scene, camera, effects } = game;
      const made = [new THREE.BoxGeometry(0.4, 0.4, 0.4), new THREE.MeshBasicMaterial()];
      const [instances, plain] = [effects.createInstancedMesh(...made), new THREE.Group()];
      const meshes = [-0.5, 0.3].map((x) => new THREE.Mesh(...made).translateX(x));
      for (const { position } of meshes) instances.addInstance(matrixOf(position));
      instances.tween(1, { position: [0.3, 6, 0] });
      plain.add(...meshes);
      const target = new RenderTarget(160, 120);
      target.texture.name = 'output';
      const outputs = mrt({ output: vec4(velocity.mul(3).add(0.2), 0, 1) });
      const shots = [];
      for (let frame = 0; frame < 3; frame++) {
        effects.update(1 / 64);
        meshes[1].position.y += 6 / 64;
        await new Promise(requestAnimationFrame);
        for (const [side, object] of [instances, plain].entries()) {
          game.show(target, target.texture, () => {
            renderer.setMRT(outputs).render(scene.add(object), camera);
            renderer.setMRT(null);
          });
          shots[side] = renderer.domElement.toDataURL();
          scene.remove(object);
        }
      }
      return { moving: shots };
    });
    assertAlike(`vectors-${name}`, pairs);
    const shot = picture(`vectors-${name}`, pairs.moving[0]);
    const [still, rising] = [0, 1].map((way) =>
      countPixels(shot, ([red, green]) => red > 50 && Math.sign(Math.round((green - red) / 40)) === way),
    );
    assert(still.left > 1000 && rising.right > 1000);
  });
}

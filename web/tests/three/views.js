// Each kind of view that a game may have gets its effects.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { countPixels, isFire, picture } from '../pictures.js';
import { assertNear, assertYard, colorAt, crop, halfRed, pixelAt } from './probes.js';

export function testViews(renderer) {
  const { name, kind, isNewest, release, isDirect, run, runAlone } = renderer;
  // Where three.js cannot give a shader the depth, a soft particle has a hard edge.
  const besideStencil = (red) => (kind === 'webgpu' && release < 187 ? 255 : red);
  const isOnGl = ['webgl', 'fallback'].includes(kind);
  const onCanvas = isDirect ? halfRed.shown : halfRed.light;
  const testView = (view, action, check, value, how = run) =>
    test(`${name}: ${view}`, async () =>
      check(picture(`three-${name}-${view.replace(/\W+/g, '-')}`, await how(action, value))));
  const isYard = (red) => (image) => assertYard(image, red);

  const withSettings = async (kind, settings) => (await newYard(kind, settings)).shoot();
  for (const setting of ['plain', 'antialias', 'stencil', 'logarithmicDepthBuffer'])
    testView(setting, withSettings, isYard(setting === 'stencil' ? besideStencil(onCanvas) : onCanvas), {
      [setting]: true,
    });
  // After one renderer with reversed depth, three.js's others show nothing.
  if (isNewest) testView('reversed depth', withSettings, isYard(onCanvas), { reversedDepthBuffer: true }, runAlone);

  const atHalfResolution = async (kind, settings) => {
    const game = await newYard(kind, settings);
    game.effects.drawOptions.halfResolution = true;
    await game.play(square({}, { size: 0.3, color: '#ffffff' }), { position: [0.006, 0.49, 0] });
    return game.shoot();
  };
  const isSofter = (image) => {
    assertYard(image, onCanvas);
    const reds = Array.from({ length: 20 }, (_, x) => pixelAt(image, 77 + x, 18)[0]);
    assert.deepEqual(reds.slice(0, 6), [0, 0, 0, 255, 255, 255], "the board's edge stays sharp");
    assert(
      reds.slice(6).some((red) => red > 40 && red < 240),
      `the square's own edge is not soft: ${reds}`,
    );
  };
  if (kind === 'webgl' || (kind === 'webgpu' && isNewest)) {
    for (const setting of ['plain', 'antialias', 'logarithmicDepthBuffer'].slice(0, kind === 'webgl' ? 3 : 1))
      testView(`half resolution, ${setting}`, atHalfResolution, isSofter, { [setting]: true });
  }

  testView(
    'a resize',
    async (kind) => {
      const game = await newYard(kind);
      game.renderer.setSize(64, 48);
      await game.shoot();
      game.renderer.setSize(160, 120);
      return game.shoot();
    },
    isYard(onCanvas),
  );

  testView(
    'an orthographic camera',
    async (kind) => {
      const game = await newYard(kind);
      game.camera = new THREE.OrthographicCamera(-0.933, 0.933, 0.7, -0.7, -5, 50).translateZ(1.5);
      game.heat.teleport([0.7, -0.39, 0]);
      return game.shoot();
    },
    isYard(onCanvas),
  );

  const intoTarget = async (kind, { type, isSrgb, hasDepthTexture, ...options }) => {
    const game = await newYard(kind);
    const target = new THREE.WebGLRenderTarget(160, 120, { type: THREE[type], ...options });
    if (isSrgb) Object.assign(target.texture, { colorSpace: 'srgb' });
    if (hasDepthTexture) target.depthTexture = new THREE.DepthTexture(160, 120, THREE.FloatType);
    return game.shoot(() => game.show(target, target.texture));
  };
  const targets = {
    'a target with MSAA': { type: kind === 'compatibility' ? 'UnsignedByteType' : 'HalfFloatType', samples: 4 },
    'a target of bytes with a stencil': { type: 'UnsignedByteType', stencilBuffer: true },
    'a target with a depth texture of floats': { type: 'HalfFloatType', hasDepthTexture: true },
    ...(isNewest && { 'an sRGB target': { type: 'UnsignedByteType', isSrgb: true } }),
    ...(kind === 'webgl' && { 'a target of floats': { type: 'FloatType' } }),
  };
  for (const [view, options] of Object.entries(targets)) {
    const red = options.stencilBuffer ? besideStencil(halfRed.light) : halfRed.light;
    testView(view, intoTarget, isYard(options.samples && kind === 'compatibility' ? 255 : red), options);
  }

  testView(
    'a viewport that is partly off the canvas',
    async (kind) => {
      const game = await newYard(kind);
      game.renderer.setSize(200, 120);
      game.renderer.setViewport(-20, 0, 160, 120);
      return game.shoot();
    },
    (image) => assertYard(crop({ ...image, data: Buffer.concat([Buffer.alloc(80), image.data]) }, 0, 0), onCanvas),
  );

  for (const halfResolution of kind === 'webgl' ? [false, true] : [false])
    testView(
      `a viewport and a scissor${halfResolution ? ', at half resolution' : ''}`,
      async (kind, halfResolution) => {
        const { renderer, scene, effects, shoot } = await newYard(kind);
        effects.drawOptions = { halfResolution };
        scene.add(slab([0, 0, -9], [30, 30], { color: 0 })); // Some releases clear the wrong part.
        renderer.setSize(320, 240);
        // WebGLRenderer counts from the bottom.
        const top = (y, height) => (renderer.isWebGLRenderer ? 240 - y - height : y);
        renderer.setViewport(160, top(120, 120), 160, 120);
        renderer.setScissor(160, top(146, 94), 160, 94);
        renderer.setScissorTest(true);
        return shoot();
      },
      (image) => {
        assertNear(pixelAt(image, 160 + 127, 120 + 23), [0, 0, 0]);
        assertYard(crop(image, 160, 120), onCanvas);
      },
      halfResolution,
    );

  testView(
    'a clipping plane',
    async (kind) => {
      const { renderer, scene, effects, shoot } = await newYard(kind);
      const clippingPlanes = [new THREE.Plane(new THREE.Vector3(-1, 0, 0), 0.55)];
      if (renderer.isWebGLRenderer) renderer.clippingPlanes = clippingPlanes;
      else
        scene.add(Object.assign(new (await import('three/webgpu')).ClippingGroup(), { clippingPlanes }).add(effects));
      return shoot();
    },
    (image) => {
      assert(colorAt(image, 0.48, 0.35)[0] > 100);
      assertNear(colorAt(image, 0.6, 0.35), [0, 0, 0]);
    },
  );

  testView(
    'a slanted mirror',
    async (kind) => {
      const { renderer, scene, camera, shoot } = await newYard(kind, { antialias: true });
      const geometry = new THREE.PlaneGeometry(3, 3);
      let mirror;
      if (renderer.isWebGLRenderer) {
        const { Reflector } = await import('three/addons/objects/Reflector.js');
        mirror = new Reflector(geometry, {
          color: new THREE.Color(0.5, 0.5, 0.5),
          textureWidth: 160,
          textureHeight: 120,
        });
      } else {
        const colorNode = (await import('three/tsl')).reflector();
        mirror = new THREE.Mesh(geometry, new (await import('three/webgpu')).MeshBasicNodeMaterial({ colorNode }));
        mirror.add(colorNode.target);
      }
      scene.add(mirror.translateZ(1.3).rotateY(0.75 * Math.PI));
      camera.position.set(0.2, 0, 1.3);
      camera.rotateY(Math.PI / 2);
      await shoot();
      return shoot();
    },
    (image) => assertYard(crop(image, 0, 0, true), halfRed.light),
  );

  testView(
    'a cube camera',
    async (kind) => {
      const { renderer, scene, camera, shoot } = await newYard(kind);
      const { CubeRenderTarget = THREE.WebGLCubeRenderTarget } = renderer.isWebGLRenderer
        ? {}
        : await import('three/webgpu');
      const target = new CubeRenderTarget(256, { type: THREE.HalfFloatType });
      const cube = new THREE.CubeCamera(0.1, 50, target).translateZ(1.5);
      return shoot(() => {
        cube.update(renderer, scene);
        renderer.render(Object.assign(new THREE.Scene(), { background: target.texture }), camera);
      });
    },
    (image) => assertYard(image, halfRed.light, { isBent: isOnGl || (kind === 'webgpu' && isNewest) }),
  );

  // In r171, WebGPURenderer shows all of its own objects through one camera of an array.
  if (release !== 171)
    testView(
      'an ArrayCamera',
      async (kind) => {
        const game = await newYard(kind);
        game.renderer.setSize(480, 120);
        const cameras = [0, Math.PI, 0].map((turn, number) => {
          const camera = game.camera.clone().rotateY(turn);
          camera.updateMatrixWorld();
          return Object.assign(camera, { viewport: new THREE.Vector4(160 * number, 0, 160, 120) });
        });
        game.scene.traverse((object) => (object.frustumCulled = false));
        game.camera = new THREE.ArrayCamera(cameras);
        return game.shoot();
      },
      (image) => {
        for (const left of [0, 320]) assertYard(crop(image, left, 0), onCanvas);
        assert.deepEqual(
          countPixels(crop(image, 160, 0), (pixel) => Math.max(...pixel) > 0),
          { left: 0, right: 0 },
        );
      },
    );

  if (isNewest) {
    testView(
      'an emissive target',
      async (kind) => {
        const game = await newYard(kind);
        const { renderer, scene, camera } = game;
        if (renderer.isWebGLRenderer) {
          // Each of the game's materials would need a second output too.
          scene.remove(...scene.children.filter((child) => child.isMesh));
          const target = new THREE.WebGLRenderTarget(160, 120, { type: THREE.HalfFloatType, count: 2 });
          target.textures[1].name = 'emissive';
          return game.shoot(() => game.show(target, target.textures[1]));
        }
        const [{ RenderPipeline }, { pass, mrt, output, emissive, vec4 }] = await Promise.all([
          import('three/webgpu'),
          import('three/tsl'),
        ]);
        const scenePass = pass(scene, camera).setMRT(mrt({ output, emissive }));
        const pipeline = new RenderPipeline(renderer, vec4(scenePass.getTextureNode('emissive').rgb, 1));
        return game.shoot(() => pipeline.render());
      },
      (image) => {
        // three.js says of any such target that this mode blends all of its textures alike.
        if (kind === 'compatibility') assert.match(renderer.takeMessages().join(), /^THREE.*MRT.*all render targets.$/);
        assert(countPixels(image, isFire).right > 150);
        assertNear(colorAt(image, 0.55, 0.35), [0, 0, 0]);
      },
    );
  }

  if (kind === 'webgl' && isNewest) {
    testView(
      'EffectComposer',
      async (kind) => {
        const { renderer, scene, camera, shoot } = await newYard(kind);
        const [{ EffectComposer }, { RenderPass }, { OutputPass }] = await Promise.all(
          ['EffectComposer', 'RenderPass', 'OutputPass'].map(
            (file) => import(`three/addons/postprocessing/${file}.js`),
          ),
        );
        const composer = new EffectComposer(renderer);
        composer.addPass(new RenderPass(scene, camera));
        composer.addPass(new OutputPass());
        return shoot(() => composer.render());
      },
      isYard(halfRed.light),
    );
    testView(
      'pmndrs postprocessing',
      async (kind) => {
        const { renderer, scene, camera, shoot } = await newYard(kind, { depth: false });
        const { EffectComposer, RenderPass, EffectPass, BloomEffect } = await import('postprocessing');
        const composer = new EffectComposer(renderer, { frameBufferType: THREE.HalfFloatType, multisampling: 4 });
        composer.addPass(new RenderPass(scene, camera));
        composer.addPass(new EffectPass(camera, new BloomEffect({ intensity: 0 })));
        return shoot(() => composer.render());
      },
      isYard(halfRed.light),
    );
    testView(
      'a browser that will not copy the canvas’s depth',
      async (kind) => {
        const { renderer, shoot } = await newYard(kind, { antialias: true });
        const gl = renderer.getContext();
        let error = 0;
        gl.blitFramebuffer = () => (error = gl.INVALID_OPERATION);
        gl.getError = () => [error, (error = 0)][0];
        await shoot();
        return shoot();
      },
      isYard(halfRed.shown),
    );
  }

  if (kind !== 'webgl' && isNewest) {
    const inPipeline = async (kind, how) => {
      const { renderer, scene, camera, shoot, show } = await newYard(kind, { antialias: how === 'whole' });
      const [{ RenderPipeline, DirectRenderPipeline }, { pass }] = await Promise.all([
        import('three/webgpu'),
        import('three/tsl'),
      ]);
      if (how === 'direct') {
        const pipeline = new DirectRenderPipeline(renderer);
        return shoot(() => pipeline.render(scene, camera));
      }
      if (how === 'whole') {
        const pipeline = new RenderPipeline(renderer, pass(scene, camera));
        return shoot(() => pipeline.render());
      }
      const target = new THREE.RenderTarget(160, 120, { type: THREE.HalfFloatType });
      return shoot(() =>
        show(target, target.texture, () => {
          Object.assign(renderer, { transparent: false }).render(scene, camera);
          Object.assign(renderer, { transparent: true, opaque: false, autoClear: false }).render(scene, camera);
          Object.assign(renderer, { opaque: true, autoClear: true });
        }),
      );
    };
    testView('RenderPipeline', inPipeline, isYard(halfRed.light), 'whole');
    testView('DirectRenderPipeline', inPipeline, isYard(halfRed.shown), 'direct');
    testView('separate opaque and transparent passes', inPipeline, isYard(halfRed.light), 'apart');
  }

  if (kind === 'webgl' || (kind === 'fallback' && isNewest)) {
    testView(
      'an XR headset',
      async (kind) => (await import('/web/tests/three/headset.js')).shootInHeadset(() => newYard(kind)),
      (image) => [0, 160].forEach((left) => assertYard(crop(image, left, 0), onCanvas)),
      undefined,
      runAlone,
    );
  }
}

// What the adapter asks of WebGL, and how it outlasts a lost context.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertSameFire } from '../pictures.js';

export function testCosts({ name, kind, run, takeMessages }) {
  test(`${name}: only its own draws take flat values from the first vertex, where a browser offers that`, async () => {
    const events = await run(async (kind) => {
      const events = [];
      const offer = {
        FIRST_VERTEX_CONVENTION_WEBGL: 'first',
        LAST_VERTEX_CONVENTION_WEBGL: 'last',
        PROVOKING_VERTEX_WEBGL: 'convention',
        provokingVertexWEBGL: (convention) => events.push(convention),
      };
      const { prototype } = WebGL2RenderingContext;
      const { getExtension, getParameter, drawArraysInstanced } = prototype;
      Object.assign(prototype, {
        getExtension(wanted) {
          return wanted === 'WEBGL_provoking_vertex' ? offer : getExtension.call(this, wanted);
        },
        getParameter(wanted) {
          return wanted === 'convention' ? 'last' : getParameter.call(this, wanted);
        },
        drawArraysInstanced(...values) {
          events.push('draw');
          drawArraysInstanced.apply(this, values);
        },
      });
      try {
        const { effects, shoot } = await newGame(kind);
        const effect = await effects.load(square());
        effect.play(); // Two, since one would not be drawn as instances.
        effect.play();
        await shoot();
        events.length = 0;
        await shoot();
        return events;
      } finally {
        Object.assign(prototype, { getExtension, getParameter, drawArraysInstanced });
      }
    });
    assert.deepEqual(events, ['first', 'draw', 'last']);
  });

  test(`${name}: nothing costs a draw until it plays, 200 effects take at most 6, and none compiles a shader`, async () => {
    const { alone, idle, fires, all } = await run(async (kind) => {
      const { renderer, effects, scene, shoot } = await newGame(kind);
      const sun = Object.assign(new THREE.DirectionalLight(), { castShadow: true });
      renderer.shadowMap.enabled = true;
      scene.add(sun, slab([0, 0, -9], [9, 9], new THREE.MeshStandardMaterial()));
      await shoot();
      await shoot();
      const gl = renderer.getContext();
      const kinds = {
        draws: /^draw(Arrays|Elements)/,
        copies: /^(blitFramebuffer|copyTex)/,
        shaders: /^(compileShader|linkProgram)/,
      };
      let calls;
      for (const method in gl) {
        const [kind] = Object.entries(kinds).find(([, pattern]) => pattern.test(method)) ?? [];
        const original = gl[method];
        if (kind) gl[method] = (...values) => [calls[kind]++, original.apply(gl, values)][1];
      }
      const count = async (change) => {
        calls = { draws: 0, copies: 0, shaders: 0 };
        await change();
        await shoot();
        return calls;
      };
      const idle = await count(() => undefined);
      const fires = await count(async () => (await effects.load('fire')).play());
      const names = (await brazier.builtinEffects()).filter((each) => !['rain', 'snow', 'dust'].includes(each));
      const all = await count(async () => {
        for (let number = 0; number < 200; number++) {
          const file = await (await fetch(`/library/${names[number % names.length]}.json`)).text();
          const effect = await effects.load(new TextEncoder().encode(file.replace('"description": "', `$&${number}`)));
          effect.play({
            time: 0.3,
            scale: 0.05,
            position: [(number % 20) / 15 - 0.6, Math.floor(number / 20) / 10 - 0.5, -(number % 7) / 9],
          });
        }
      });
      const alone = await count(() => effects.removeFromParent());
      return { alone, idle, fires, all };
    });
    assert.deepEqual(idle, { ...alone, shaders: 0 });
    assert.deepEqual(fires, { ...idle, draws: idle.draws + 1 });
    assert(all.draws > idle.draws && all.draws <= idle.draws + 6 && all.shaders === 0, JSON.stringify(all));
  });

  if (kind !== 'webgl') return;
  test(`${name}: a lost context is survived`, async () => {
    const shots = await run(async (kind) => {
      const { renderer, play, shoot } = await newYard(kind);
      await play('teleport', { time: 0.4, scale: 0.2, position: [0.5, -0.1, 0], rotation: new THREE.Euler(1.5) });
      const shots = [await shoot()];
      for (const [change, event] of [
        ['forceContextLoss', 'webglcontextlost'],
        ['forceContextRestore', 'webglcontextrestored'],
      ]) {
        await new Promise((resolve) => {
          renderer.domElement.addEventListener(event, () => setTimeout(resolve));
          renderer[change]();
        });
        shots[1] = await shoot();
      }
      // More particles need larger buffers, and to free the old ones must not trouble the new context.
      await play('fire', { scale: 0.01, places: Array.from({ length: 40 }, () => [0, 0, 0]) });
      await shoot();
      return shots;
    });
    assertSameFire(`three-${name}-lost`, shots, 'right');
    assert.deepEqual(
      takeMessages().filter((line) => !/Context (Lost|Restored)|CONTEXT_LOST_WEBGL/.test(line)),
      [],
    );
  });
}

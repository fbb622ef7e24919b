// In the page: an emulated XR headset, with 160 by 120 pixels for each eye.
import { XRDevice, metaQuest3 } from '/web/node_modules/iwer/build/iwer.module.js';

const [width, height] = [320, 120];

/** The emulator draws straight into the canvas, and a real headset into a framebuffer of its own. */
function giveFramebuffer(gl) {
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  for (const [format, attachment] of [
    [gl.RGBA8, gl.COLOR_ATTACHMENT0],
    [gl.DEPTH24_STENCIL8, gl.DEPTH_STENCIL_ATTACHMENT],
  ]) {
    const buffer = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
    gl.renderbufferStorage(gl.RENDERBUFFER, format, width, height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer);
  }
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  Object.defineProperty(XRWebGLLayer.prototype, 'framebuffer', { value: framebuffer });
  return framebuffer;
}

function pictureOf(gl, framebuffer) {
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
  gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
  gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  return gl.canvas.toDataURL();
}

export async function shootInHeadset(makeGame) {
  const device = new XRDevice(metaQuest3, { stereoEnabled: true, fovy: (50 * Math.PI) / 180, ipd: 0.002 });
  device.installRuntime({ forceInstall: true });
  delete globalThis.XRWebGLBinding; // The browser's own would not take an emulated session.
  device.position.set(0, 0, 1.5);
  Object.assign(globalThis, { innerWidth: width, innerHeight: height });
  const { renderer, effects, scene, camera } = await makeGame();
  const framebuffer = giveFramebuffer(renderer.getContext());
  renderer.setSize(width, height);
  renderer.xr.enabled = true;

  const { promise, resolve, reject } = Promise.withResolvers();
  let frames = 0;
  renderer.setAnimationLoop(() => {
    if (!renderer.xr.isPresenting || ++frames > 4) return;
    try {
      effects.update(1 / 60);
      renderer.render(scene, camera);
      if (frames === 4) resolve(pictureOf(renderer.getContext(), framebuffer));
    } catch (error) {
      reject(error);
    }
  });
  const session = await navigator.xr.requestSession('immersive-vr', { requiredFeatures: ['local-floor'] });
  await renderer.xr.setSession(session);
  return promise.finally(() => session.end());
}

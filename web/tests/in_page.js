// Helpers that the tests' page has as globals.
export * as brazier from 'brazier';

let device;

/** One device for all of a page's stages, so that their shaders compile once. */
export async function sharedDevice() {
  if (device) return device;
  device = await (await navigator.gpu.requestAdapter()).requestDevice();
  // Each new world would otherwise send 600 KB of WGSL to the GPU's process.
  const modules = new Map();
  device.createShaderModule = (wanted) => {
    if (!modules.has(wanted.code))
      modules.set(wanted.code, GPUDevice.prototype.createShaderModule.call(device, wanted));
    return modules.get(wanted.code);
  };
  return device;
}

export function newCanvas(width = 160, height = 120) {
  return Object.assign(document.createElement('canvas'), { width, height });
}

/** Waits until any error of the GPU's has reached the console. */
export async function settle() {
  await device?.queue.onSubmittedWorkDone();
  await new Promise((resolve) => setTimeout(resolve, 30));
}

/** The code and message of what an action throws. */
export async function refusal(action) {
  try {
    await action();
  } catch (error) {
    return `${error.code}: ${error.message}`;
  }
  return 'nothing was refused';
}

export function effectFile(...emitters) {
  return { format: 'brazier-effect', version: 1, emitters };
}

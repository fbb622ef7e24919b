// Helpers that the tests' page has as globals.
export * as brazier from 'brazier';

let device;

/** One device for all of a page's stages, so that their shaders compile once. */
export async function sharedDevice() {
  return (device ??= await (await navigator.gpu.requestAdapter()).requestDevice());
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

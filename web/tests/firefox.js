// Real Firefox, which Playwright cannot drive. It has WebGL only with an X server.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, temporaryFolder } from './browser.js';

const preferences = {
  'webgl.force-enabled': true,
  'dom.webgpu.enabled': true,
  'gfx.webgpu.ignore-blocklist': true,
  'network.dns.disabled': true, // So that it calls no one but the test's own server.
};

/** Speaks WebDriver BiDi. `messages` gets all that a page's console shows. */
async function connect(address, messages) {
  const socket = new WebSocket(`${address}/session`);
  const waiting = [];
  socket.onmessage = ({ data }) => {
    const { id, type, result, message, params } = JSON.parse(data);
    if (type === 'event') messages.push(params.text);
    else if (type === 'error') waiting[id].reject(new Error(message));
    else waiting[id].resolve(result);
  };
  await once(socket, 'open');
  return (method, params) => {
    const id = waiting.push(Promise.withResolvers()) - 1;
    socket.send(JSON.stringify({ id, method, params }));
    return waiting[id].promise;
  };
}

async function firstMatch(child, stream, pattern) {
  let text = '';
  return new Promise((resolve, reject) => {
    child.on('error', reject).on('exit', () => reject(new Error(`${child.spawnfile} ended: ${text}`)));
    stream.on('data', (part) => pattern.test((text += part)) && resolve(pattern.exec(text)[0]));
  });
}

/** Opens a page, and returns what `expression` comes to there. */
export async function inFirefox(url, expression) {
  const profile = temporaryFolder();
  const lines = Object.entries(preferences).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});`);
  writeFileSync(join(profile, 'user.js'), lines.join('\n'));
  const display = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '640x480x24']);
  let firefox;
  try {
    const env = {
      ...process.env,
      HOME: profile,
      LD_LIBRARY_PATH: join(root, '.deps/build/lib'), // For its WebGPU, which needs a Vulkan loader.
      DISPLAY: `:${await firstMatch(display, display.stdout, /\d+(?=\n)/)}`,
    };
    firefox = spawn('firefox', ['--profile', profile, '--no-remote', '--remote-debugging-port', '0'], {
      env,
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    const messages = [];
    const send = await connect(await firstMatch(firefox, firefox.stderr, /ws:\S+(?=\n)/), messages);
    await send('session.new', { capabilities: {} });
    const { context } = await send('browsingContext.create', { type: 'tab' });
    await send('session.subscribe', { events: ['log.entryAdded'], contexts: [context] });
    await send('browsingContext.navigate', { context, url, wait: 'complete' });
    const { result, exceptionDetails } = await send('script.evaluate', {
      expression: `Promise.resolve(${expression}).then(JSON.stringify)`,
      target: { context },
      awaitPromise: true,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.text);
    return { value: JSON.parse(result.value), messages };
  } finally {
    if (firefox?.kill()) await once(firefox, 'exit');
    display.kill();
  }
}

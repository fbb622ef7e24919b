// The game's server through real sockets, and its rules as WebAssembly.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { temporaryFolder } from './browser.js';
import { program, site, startServer } from './quake_server.js';

const url = await startServer(after, '--origin', 'https://quake.example');
const runForJson = (...args) => JSON.parse(execFileSync(program, args, { encoding: 'utf8' }));
const hello = Uint8Array.of(2, 0, ...Array(12).fill(0));
const upgrade = {
  connection: 'upgrade',
  upgrade: 'websocket',
  'sec-websocket-version': 13,
  'sec-websocket-key': btoa('sixteen bytes...'),
};

function statusOf(path, options) {
  return new Promise((resolve, reject) => {
    const done = (response) => resolve(response.destroy().statusCode);
    request({ host: url.hostname, port: url.port, path, ...options }, done)
      .on('upgrade', done)
      .on('error', reject)
      .end();
  });
}

async function joined() {
  const socket = new WebSocket(`ws://${url.host}/play`, { headers: { origin: url.origin } });
  await once(socket, 'open');
  socket.send(hello);
  await once(socket, 'message');
  return socket;
}

test("only the game's own files are served", async () => {
  assert.equal(url.hostname, '127.0.0.1');
  for (const path of ['/', '/?match=ours', '/quake.js', '/quake.css', '/quake.wasm'])
    assert.equal(await statusOf(path), 200);
  for (const path of ['/../studio/index.html', '/%2e%2e/quake/quake.js', '//quake.js', '/quake.js/', '/play'])
    assert.equal(await statusOf(path), 404, path);
  assert.equal(await statusOf('/', { method: 'DELETE' }), 405);
});

test('the origin is checked', async () => {
  const status = (headers) => statusOf('/play', { headers: { ...upgrade, ...headers } });
  assert.equal(await status({ origin: url.origin }), 101);
  assert.equal(await status({ origin: 'http://localhost:1', host: 'localhost:1' }), 101);
  assert.equal(await status({ origin: 'https://quake.example' }), 101);
  assert.equal(await status({}), 403);
  assert.equal(await status({ origin: 'http://127.0.0.1:1' }), 403);
  assert.equal(await status({ origin: 'http://other.example', host: 'other.example' }), 403);
});

test('a bad client is told why it is dropped, and the match goes on', async () => {
  const silent = await joined();
  const farewell = async (socket) => (await once(socket, 'close'))[0].reason;
  const silence = farewell(silent);
  for (const [message, reason] of [
    ['text', 'malformed message'],
    [new Uint8Array(0), 'malformed message'],
    [new Uint8Array(1 << 20), 'oversized message'],
  ]) {
    const socket = await joined();
    socket.send(message);
    assert.equal(await farewell(socket), reason);
  }
  assert.equal(await silence, 'silent for too long');
  (await joined()).close();
});

test('a short soak keeps every floor and every client', () => {
  const figures = runForJson('--soak', '--clients', '36', '--seconds', '9', '--latency', '100', '--jitter', '30');
  const { clients, ticks, floor_mismatches, dropped, returns } = figures;
  assert.deepEqual([clients, ticks, floor_mismatches, dropped, returns], [36, 270, 0, 0, 4]);
  assert(figures.quakes >= 1 && figures.reconciliations > 36 * 100, JSON.stringify(figures));
  assert(figures.bytes_per_client_second > 5000 && figures.bytes_per_client_second < 20000);
});

test('the native and WebAssembly rules agree at every tick of a recorded match', () => {
  const file = join(temporaryFolder(), 'match');
  const { ticks, rounds } = runForJson('--record', file, '--seconds', '300');
  assert(ticks === 9000 && rounds >= 2);

  const module = new WebAssembly.Module(readFileSync(join(site, 'quake.wasm')));
  const unused = new Proxy({}, { get: () => assert.fail });
  const rules = new WebAssembly.Instance(module, { page: unused, wasi_snapshot_preview1: unused }).exports;
  rules._initialize();
  const agreement = (recording) => {
    const inbox = rules.inbox(recording.length);
    new Uint8Array(rules.memory.buffer).set(recording, inbox);
    return rules.ticksInAgreement();
  };
  const recording = readFileSync(file);
  assert.equal(agreement(recording), ticks);
  recording[recording.length - 1] ^= 1;
  assert.equal(agreement(recording), ticks - 1);
});

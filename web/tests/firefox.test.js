// Firefox beside Chromium, on every back end.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { crc32 } from 'node:zlib';
import { PNG } from 'pngjs';
import { launch, open, root, serve } from './browser.js';
import { inFirefox } from './firefox.js';
import { picture, psnr } from './pictures.js';

/** Red grows to the right and green downward, with an alpha of 2 to 5 in 255. Its Exif data turns it clockwise. */
function faintImage() {
  const png = new PNG({ width: 32, height: 32 });
  for (let at = 0; at < 32 * 32; at++) png.data.set([8 * (at % 32), 8 * (at >> 5), 90, 2 + (at >> 8)], 4 * at);
  const bytes = PNG.sync.write(png);
  const exif = Buffer.from('eXIfMM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0', 'latin1');
  const word = (number) => Buffer.from(number.toString(16).padStart(8, '0'), 'hex');
  const whole = Buffer.concat([
    bytes.subarray(0, 33),
    word(exif.length - 4),
    exif,
    word(crc32(exif)),
    bytes.subarray(33),
  ]);
  return `data:image/png;base64,${whole.toString('base64')}`;
}

test('a translucent image is drawn as in Chromium', async (context) => {
  const [server, browser] = await Promise.all([serve(root), launch()]);
  context.after(() => Promise.all([server.close(), browser.close()]));
  const drawing = `import('/web/tests/page/translucent.js').then((page) => page.drawEveryWay('${faintImage()}'))`;
  const { page } = await open(browser, `${server.url}/blank`);
  const [expected, { value, messages }] = await Promise.all([
    page.evaluate(drawing),
    inFirefox(`${server.url}/blank`, drawing),
  ]);
  assert.deepEqual(messages, []);
  for (const way of ['webgl', 'webgpu', 'cpu']) {
    const [chromium, firefox] = [picture(`chromium-${way}`, expected[way]), picture(`firefox-${way}`, value[way])];
    const [red, green] = chromium.data.subarray(4 * (76 * 96 + 76));
    assert(red > 40 && red > 2 * green, `under ${way}, the lower right is ${red}, ${green}`);
    const likeness = psnr(chromium, firefox);
    context.diagnostic(`${way}: ${likeness.toFixed(1)} dB`);
    assert(likeness > 40, `under ${way}, it is ${likeness} dB from Chromium's`);
  }
});

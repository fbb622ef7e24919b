// What becomes of files that are opened or dropped together.
import { type LoadOptions, checkEffect, checkScene, convertEffect, kindOf } from 'brazier';
import { newId } from './clock.ts';
import { baseName, embedImages, emittersOf, giveTexture } from './effect_edits.ts';
import { parseObject } from './json.ts';
import { announce, report, useNotices } from './settings.ts';
import { change, editText, openEffect, select, useWork } from './work.ts';

const isImage = ({ name }: File) => /\.(png|jpe?g|webp)$/i.test(name);
const isJson = ({ name }: File) => /\.jsonc?$/i.test(name);
const isBuffer = ({ name }: File) => /\.bin$/i.test(name);

/** Files that are opened together are all that there is to read, so their paths may climb as they like. */
export const anywhere = { assetFolder: '../'.repeat(32), readFile: () => undefined };

/** A browser gives no folders, so files find each other by name. Nothing is ever fetched. */
export function among(files: File[]): LoadOptions {
  return { readFile: (path) => files.find(({ name }) => name === baseName(path)) };
}

function dataUrlOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(`${file.name} could not be read`));
    reader.readAsDataURL(file);
  });
}

async function textOf(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 0xff: 'utf-16le', 0xfe: 'utf-16be' }[bytes[0] ?? 0];
  return new TextDecoder(encoding).decode(bytes);
}

async function takeImages(images: File[], dataUrls: Map<string, string>): Promise<void> {
  for (const image of images) {
    const trial = { format: 'brazier-effect', version: 1, emitters: [{ sprite: { texture: image.name } }] };
    await checkEffect(trial, among([image])).catch((cause: unknown) => {
      throw new Error(`${image.name} is not a PNG, JPEG or WebP image of at most 8,192 pixels a side.`, { cause });
    });
  }
  const { now, file } = useWork.getState();
  const mended = embedImages(now.text, dataUrls);
  const [first] = dataUrls;
  if (mended !== now.text) {
    editText(() => mended);
  } else if (first && emittersOf(file).length > 0) {
    const place = Math.max(now.selected, 0);
    editText((text) => giveTexture(text, place, ...first));
    select(place);
  } else {
    throw new Error('A texture needs an emitter. Mend the text first.');
  }
}

async function openDocument(main: File, files: File[], dataUrls: Map<string, string>): Promise<void> {
  const options = { ...anywhere, ...among(files) };
  // Broken JSON is opened all the same, so that it can be mended.
  const kind = await kindOf(main, options).catch((error: unknown) => {
    if (!isJson(main)) throw error;
  });
  if (kind === 'sceneFile' || kind === 'modelFile') {
    await checkScene(main, options);
    // Copies, since the originals may be gone by the next visit.
    const ordered = [main, ...files.filter((file) => file !== main)];
    const copies = await Promise.all(ordered.map(async (file) => new File([await file.arrayBuffer()], file.name)));
    change({ backdrop: { id: newId(), files: copies } });
    announce(`${main.name} is the backdrop`);
    return;
  }
  let text = await textOf(main);
  if (parseObject(text)?.object !== undefined) {
    const { warnings } = await checkEffect(main, options);
    text = await convertEffect(main, options);
    if (warnings.length > 0) report(`${main.name} was converted, with these changes:\n${warnings.join('\n')}`);
    else announce(`Converted ${main.name} from three.quarks`);
  }
  openEffect(main.name.replace(/\.[^.]*$/, ''), embedImages(text, dataUrls));
}

export async function openFiles(files: File[]): Promise<void> {
  useNotices.setState({ failure: undefined });
  try {
    const images = files.filter(isImage);
    const dataUrls = new Map(
      await Promise.all(images.map(async (file) => [file.name, await dataUrlOf(file)] as const)),
    );
    const documents = files.filter((file) => !isImage(file) && !isBuffer(file));
    const kinds = await Promise.all(documents.map((file) => kindOf(file, among(files)).catch(() => undefined)));
    // The files that come with a scene are its parts. Otherwise each effect joins the list.
    const scene = documents[kinds.indexOf('sceneFile')];
    const mains = scene ? [scene] : documents.filter((file, place) => place === 0 || isJson(file));
    for (const main of mains) await openDocument(main, files, dataUrls).catch(report);
    if (mains.length > 0) return;
    if (images.length === 0) throw new Error('Open a .bin file together with its .gltf file.');
    await takeImages(images, dataUrls);
  } catch (error) {
    report(error);
  }
}

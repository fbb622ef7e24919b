// What becomes of files that are opened or dropped together.
import { type InputKind, checkEffect, checkScene, convertEffect, kindOf } from 'brazier';
import { newId } from './clock.ts';
import { decoders } from './decoders.ts';
import { anywhere, baseName, findNamed, listed } from './file_names.ts';
import { declaredIn } from './functions.ts';
import { embedImages, standIn } from './images.ts';
import { parseObject } from './json.ts';
import { Receipt } from './receipt.ts';
import { report, useNotices, useSettings } from './settings.ts';
import { type Picture, placeTexture, readPicture } from './textures.ts';
import { change, editText, openEffect, useWork } from './work.ts';

const isImage = ({ name }: File) => /\.(png|jpe?g|webp)$/i.test(name);
const isJson = ({ name }: File) => /\.jsonc?$/i.test(name);
const isModel = ({ name }: File) => /\.(gltf|glb)$/i.test(name);
const isWgsl = ({ name }: File) => /\.wgsl$/i.test(name);

const whatItTakes =
  'The studio takes effects, scenes and three.quarks exports in JSON, glTF and GLB models, WGSL functions, and PNG, JPEG and WebP images.';
/** By the ending of a name. */
const advice: [RegExp, string][] = [
  [/\.bin$/i, 'no model names it, so open it together with its .gltf file'],
  [/\.(zip|rar|7z|tar|gz|tgz)$/i, 'unpack it and drop the folder'],
  [/\.(fbx|obj|blend|dae|stl|usdz?)$/i, 'export it as glTF'],
  [/\.(gif|tga|bmp|psd|tiff?|dds|exr|svg|avif|heic|ktx2)$/i, 'save it as a PNG'],
];

async function textOf(file: Blob): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 0xff: 'utf-16le', 0xfe: 'utf-16be' }[bytes[0] ?? 0];
  return new TextDecoder(encoding).decode(bytes);
}

/** Undefined if it is no document. A large file of another kind is not read through. */
async function documentKind(file: File): Promise<InputKind | undefined> {
  if (isModel(file)) return 'modelFile';
  if (!isJson(file) && !/^(glTF|\s*[{/])/.test(await textOf(file.slice(0, 256)))) return undefined;
  // Broken JSON is opened all the same, so that it can be mended.
  return kindOf(file, anywhere).catch(() => (isJson(file) ? 'effectFile' : undefined));
}

/** Returns its files, itself first, or undefined if it has to wait for more. */
async function gatherBackdrop(main: File, files: File[], receipt: Receipt): Promise<File[] | undefined> {
  const [parts, lacks] = [new Set([main]), new Set<string>()];
  const readFile = (path: string) => {
    const file = findNamed(files, path);
    if (file) parts.add(file);
    else lacks.add(baseName(path));
    return file;
  };
  const info = await checkScene(main, { ...anywhere, readFile, decoders }).catch((error: unknown) => {
    if (lacks.size === 0) throw error;
  });
  // Copies, since the originals may be gone by the next visit.
  const copies = await Promise.all([...parts].map(async (file) => new File([await file.arrayBuffer()], file.name)));
  receipt.use([...parts]);
  useNotices.setState({ waiting: info ? undefined : { files: copies, lacks: [...lacks] } });
  if (!info) return undefined;
  receipt.warn(main.name, info.warnings);
  return copies;
}

/** Puts in each picture that the text names and lacks. */
function withPictures(text: string, pictures: Picture[], receipt: Receipt): string {
  const used = new Set<File>();
  const whole = embedImages(text, (path) => {
    const picture = findNamed(pictures, path);
    if (picture) used.add(picture.file);
    return picture?.dataUrl;
  });
  const names = listed([...used].map(({ name }) => name));
  if (used.size > 0) receipt.use([...used], `Put ${names} where the effect names ${used.size > 1 ? 'them' : 'it'}.`);
  return whole;
}

async function openDocument(main: File, pictures: Picture[], receipt: Receipt): Promise<void> {
  let text = await textOf(main);
  const file = parseObject(text);
  const isEffect = file ? ['format', 'emitters'].some((key) => key in file) : !/^\s*\[/.test(text);
  if (!isEffect && file?.object === undefined)
    throw new Error('JSON, but no effect, scene, model or three.quarks export');
  if (!isEffect) {
    // With a stand-in, the text names an image that is yet to come, and so knows where it belongs.
    const options = { ...anywhere, readFile: (path: string) => findNamed(pictures, path)?.file ?? standIn };
    receipt.warn(main.name, (await checkEffect(main, options)).warnings);
    text = await convertEffect(main, options);
  }
  receipt.use([main], isEffect ? `Opened ${main.name}.` : `Converted ${main.name} from three.quarks.`);
  openEffect(baseName(main.name).replace(/\.[^.]*$/, ''), withPictures(text, pictures, receipt));
}

async function takeFunctions(file: File, receipt: Receipt): Promise<void> {
  const text = await textOf(file);
  const names = declaredIn(text);
  if (names.length === 0) throw new Error('it has no function of a MotionInput or a LookInput');
  useSettings.setState({ wgsl: { name: baseName(file.name), text } });
  receipt.use([file], `Read ${listed(names)} from ${file.name}.`);
}

async function sortOut(files: File[], emitter: number | undefined, receipt: Receipt): Promise<void> {
  const refuse =
    (file: File) =>
    (error: unknown): undefined => {
      receipt.refuse(file, error);
    };
  const kinds = new Map<File, InputKind | undefined>();
  for (const file of files)
    if (!isImage(file) && !isWgsl(file)) kinds.set(file, await documentKind(file).catch(refuse(file)));
  const ofKind = (kind: InputKind) => receipt.left(files).filter((file) => kinds.get(file) === kind);

  // A backdrop goes first, since models, effects and images may be its parts.
  const { files: earlier = [], lacks = [] } = useNotices.getState().waiting ?? {};
  const awaited = lacks.some((name) => findNamed(files, name)) ? earlier : [];
  const main = awaited[0] ?? ofKind('sceneFile')[0] ?? ofKind('modelFile')[0];
  const backdrop = main && (await gatherBackdrop(main, [...files, ...awaited], receipt).catch(refuse(main)));
  for (const other of [...ofKind('sceneFile'), ...ofKind('modelFile')])
    receipt.refuse(other, 'the studio opens one backdrop at a time');

  const [wgsl, ...moreWgsl] = files.filter(isWgsl);
  if (wgsl) await takeFunctions(wgsl, receipt).catch(refuse(wgsl));
  for (const other of moreWgsl) receipt.refuse(other, 'a world takes one WGSL file, so join them');

  const pictures: Picture[] = [];
  for (const file of files.filter(isImage)) {
    const picture = await readPicture(file).catch(refuse(file));
    if (picture) pictures.push(picture);
  }
  const effects = ofKind('effectFile');
  const { opening } = useWork.getState();
  for (const effect of effects) await openDocument(effect, pictures, receipt).catch(refuse(effect));
  const isSameEffect = opening === useWork.getState().opening;
  if (isSameEffect) editText((text) => withPictures(text, pictures, receipt));
  if (backdrop) {
    change({ backdrop: { id: newId(), files: backdrop } });
    receipt.use([], `${main.name} is the backdrop.`);
  }

  // Images that came with a document, or with others that were asked for, were not meant for an emitter.
  const spare = receipt.left(pictures.map(({ file }) => file));
  const [first] = pictures;
  const areLoose = !main && isSameEffect && spare.length === pictures.length;
  if (first && areLoose)
    await placeTexture(first, emitter).then((done) => receipt.use([first.file], done), refuse(first.file));
  for (const file of receipt.left(spare))
    receipt.refuse(
      file,
      areLoose ? 'an emitter takes one image at a time' : 'no open file lacks an image of that name',
    );
  const strays = receipt.left(files);
  for (const file of strays)
    receipt.refuse(file, advice.find(([ending]) => ending.test(file.name))?.[1] ?? 'an unknown kind of file');
  if (strays.length > 0) receipt.note(whatItTakes);
}

/** `emitter` is the place of the one that they were dropped on. */
export async function openFiles(files: File[], emitter?: number): Promise<void> {
  useNotices.setState({ failure: undefined, offer: undefined });
  const receipt = new Receipt();
  await sortOut(files, emitter, receipt).then(() => receipt.show(), report);
}

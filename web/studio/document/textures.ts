// An image that no file asked for becomes an emitter's texture.
import { checkEffect } from 'brazier';
import { emitterLabel, emittersOf, giveTexture, spritePath } from './effect_edits.ts';
import { among, baseName } from './file_names.ts';
import { type JsonObject, isObject, objectOf } from './json.ts';
import { type Offer, useNotices } from './settings.ts';
import { type Grid, gridOf } from './sheets.ts';
import { removeValue, setValue } from './text_edits.ts';
import { change, editText, useWork } from './work.ts';

export interface Picture {
  name: string;
  file: File;
  dataUrl: string;
}

export async function readPicture(file: File): Promise<Picture> {
  const texture = 'image.png';
  const trial = { format: 'brazier-effect', version: 1, emitters: [{ sprite: { texture } }] };
  await checkEffect(trial, among([new File([file], texture)])).catch((cause: unknown) => {
    throw new Error('not a PNG, JPEG or WebP image of at most 8,192 pixels a side', { cause });
  });
  const dataUrl = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error('could not be read'));
    reader.readAsDataURL(file);
  });
  return { name: file.name, file, dataUrl };
}

const mostPixelsAcross = 1024;

async function sheetIn({ name, file }: Picture): Promise<Grid | undefined> {
  const bitmap = await createImageBitmap(file);
  const [width, height] = [Math.min(bitmap.width, mostPixelsAcross), Math.min(bitmap.height, mostPixelsAcross)];
  const pen = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  pen?.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return pen ? gridOf(baseName(name), pen.getImageData(0, 0, width, height)) : undefined;
}

interface Target {
  place: number;
  emitter: JsonObject;
  onTrail: boolean;
}

/** What would make the sprite's flipbook agree with its new image. */
function flipbookChoices(grid: Grid | undefined, { place, emitter, onTrail }: Target): Offer['choices'] {
  const path = [...spritePath(place, onTrail), 'flipbook'];
  const { flipbook } = objectOf((onTrail ? objectOf(emitter.trail) : emitter).sprite);
  if (!grid) {
    const choose = () => editText((text) => removeValue(text, path));
    return isObject(flipbook) ? [{ name: 'Show it whole, not as a flipbook', choose }] : [];
  }
  const { columns = 1, rows = 1 } = objectOf(flipbook);
  if (columns === grid.columns && rows === grid.rows) return [];
  const choose = () =>
    editText((text) => setValue(setValue(text, [...path, 'columns'], grid.columns), [...path, 'rows'], grid.rows));
  return [{ name: `Play it as a flipbook of ${grid.columns} × ${grid.rows}`, choose }];
}

/** Changes `text`, offers what else the user may have meant, and returns what was done. */
function give(text: string, picture: Picture, grid: Grid | undefined, target: Target): string {
  const { place, emitter, onTrail } = target;
  change({ text: giveTexture(text, place, baseName(picture.name), picture.dataUrl, onTrail), selected: place });
  const done = `${picture.name} is the texture of ${onTrail ? 'the trail of ' : ''}${emitterLabel(emitter, place)}.`;
  const choices = flipbookChoices(grid, target);
  if (onTrail && emitter.sprite !== false) {
    const choose = () => void give(text, picture, grid, { ...target, onTrail: false });
    choices.push({ name: 'Put it on the particles instead', choose });
  }
  const { revision } = useWork.getState().now;
  useNotices.setState({ offer: choices.length > 0 ? { text: done, choices, revision } : undefined });
  return done;
}

/** Gives it to the emitter at `wanted`, or else the selected or the only one. Returns what was done, or throws why not. */
export async function placeTexture(picture: Picture, wanted: number | undefined): Promise<string> {
  const grid = await sheetIn(picture);
  const { now, file } = useWork.getState();
  const emitters = emittersOf(file);
  if (emitters.length === 0) throw new Error('a texture needs an emitter, so mend the text or add one first');
  const place = wanted ?? (emitters.length === 1 ? 0 : now.selected);
  const emitter = emitters[place];
  if (!emitter) throw new Error('choose an emitter first, or drop the image on its row of the timeline');
  const onTrail = isObject(emitter.trail);
  if (!onTrail && emitter.sprite === false)
    throw new Error(`${emitterLabel(emitter, place)} draws no sprite, so choose another emitter`);
  return give(now.text, picture, grid, { place, emitter, onTrail });
}

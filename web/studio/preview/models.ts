import { kindOf } from 'brazier';
import { anywhere } from '../document/file_names.ts';
import type { Backdrop } from '../document/history.ts';

/** Its files, if it is a model and no scene. */
export async function modelOf(backdrop: Backdrop | null): Promise<File[] | undefined> {
  const files = backdrop && 'files' in backdrop ? backdrop.files : [];
  return files[0] && (await kindOf(files[0], anywhere)) === 'modelFile' ? files : undefined;
}

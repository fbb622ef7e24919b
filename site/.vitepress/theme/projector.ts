// Plays the gallery's cards with the studio's own showreel.
import { libraryTexts } from '../../../web/studio/document/library.ts';
import { linkTo } from '../../../web/studio/document/link.ts';
import { useNotices } from '../../../web/studio/document/settings.ts';
import { venueFor } from '../../../web/studio/preview/previews.ts';
import type { Screen } from '../../../web/studio/preview/showreel.ts';

/** WebGL 2 has less to compile before the first card moves. */
const venue = venueFor('webgl');

/** The end of an address that opens one of the library's effects in the studio. */
export async function fragmentFor(name: string): Promise<string> {
  return new URL(await linkTo({ name, text: libraryTexts.get(name) as string })).hash;
}

export async function playWhileInView(screen: Screen, until: AbortSignal, fail: (message?: string) => void) {
  const showreel = (await venue)?.showreel;
  if (!showreel) fail('This browser has neither WebGPU nor WebGL 2, so it cannot play the effects.');
  if (!showreel || until.aborted) return;
  const unsubscribe = useNotices.subscribe(({ failure }) => fail(failure));
  const observer = new IntersectionObserver((changes) => {
    showreel[changes.at(-1)?.isIntersecting ? 'show' : 'hide'](screen);
  });
  observer.observe(screen.canvas);
  until.addEventListener('abort', () => {
    unsubscribe();
    observer.disconnect();
    showreel.hide(screen);
  });
}

// A link holds its effect in the fragment, which no server sees: #name=NAME&effect=TEXT, deflated and in base64url.
import type { Snapshot } from './history.ts';

const mostBytes = 32 << 20;

/** Browsers refuse an address of a megabyte or two. This leaves a margin. */
const mostLetters = 500_000;

/** Throws if no browser could be trusted to open it. */
export async function linkTo({ name, text }: Pick<Snapshot, 'name' | 'text'>): Promise<string> {
  const whole = new Blob([text]);
  const deflated = whole.stream().pipeThrough(new CompressionStream('deflate-raw'));
  const packed = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(''));
  const effect = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  if (effect.length > mostLetters || whole.size > mostBytes)
    throw new RangeError('This effect is too large for a link, so none was copied. Save it, and send the file.');
  return new URL(`#${new URLSearchParams({ name, effect }).toString()}`, location.href).href;
}

/** Undefined if the fragment holds no effect. */
export async function readLink(fragment: string): Promise<{ name: string; text: string } | undefined> {
  const fields = new URLSearchParams(fragment.slice(1));
  const effect = fields.get('effect');
  if (effect === null) return undefined;
  let bytes = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      if ((bytes += chunk.length) > mostBytes) throw new RangeError();
      output.enqueue(chunk);
    },
  });
  try {
    const packed = Uint8Array.from(atob(effect.replaceAll('-', '+').replaceAll('_', '/')), (letter) =>
      letter.charCodeAt(0),
    );
    const unpacked = new Blob([packed])
      .stream()
      .pipeThrough(new DecompressionStream('deflate-raw'))
      .pipeThrough(bounded);
    return { name: fields.get('name') ?? 'effect', text: await new Response(unpacked).text() };
  } catch (cause) {
    throw new Error(
      bytes > mostBytes ? 'The link holds more than 32 MiB.' : 'The link is damaged, or has been cut short.',
      { cause },
    );
  }
}

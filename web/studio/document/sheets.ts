// Tells a sheet of frames from a single picture.
export interface Grid {
  columns: number;
  rows: number;
}

type Pixels = Pick<ImageData, 'width' | 'height' | 'data'>;

const mostFrames = 32;
const leastFramePixels = 8;
/** A line with this share of the fullest line's ink counts as empty. */
const faint = 0.03;

/** How much each column and each row of pixels differs from the corner, which is taken for the background. */
function inkOf({ width, height, data }: Pixels): { across: number[]; down: number[] } {
  const [across, down] = [Array<number>(width).fill(0), Array<number>(height).fill(0)];
  const shade = (at: number) =>
    (data[at + 3] ?? 0) * (255 + (data[at] ?? 0) + (data[at + 1] ?? 0) + (data[at + 2] ?? 0));
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const ink = Math.abs(shade(4 * (y * width + x)) - shade(0));
      across[x] = (across[x] ?? 0) + ink;
      down[y] = (down[y] ?? 0) + ink;
    }
  }
  return { across, down };
}

/** The most equal parts that each have ink, with an empty line between every two. */
function partsOf(ink: number[]): number {
  const empty = faint * Math.max(...ink);
  const divides = (count: number) => {
    const cuts = Array.from({ length: count }, (_, part) => Math.round((part * ink.length) / count));
    const hasInk = (cut: number, part: number) => Math.max(...ink.slice(cut, cuts[part + 1])) > empty;
    const isGap = (cut: number) => Math.min(...ink.slice(cut - 1, cut + 1)) <= empty;
    return cuts.every(hasInk) && cuts.slice(1).every(isGap);
  };
  let count = Math.min(mostFrames, Math.floor(ink.length / leastFramePixels));
  while (count > 1 && !divides(count)) count--;
  return Math.max(count, 1);
}

function gridOfGaps(pixels: Pixels): Grid {
  const { across, down } = inkOf(pixels);
  return { columns: partsOf(across), rows: partsOf(down) };
}

/** From a name such as smoke_8x4.png, or else from the gaps between the frames. Undefined for a single picture. */
export function gridOf(name: string, pixels: Pixels): Grid | undefined {
  const fits = (count: number, size: number) => count >= 1 && count <= mostFrames && size / count >= leastFramePixels;
  const named = [...name.matchAll(/(\d+)[x×](\d+)/gi)]
    .map(([, columns, rows]) => ({ columns: Number(columns), rows: Number(rows) }))
    .find(({ columns, rows }) => fits(columns, pixels.width) && fits(rows, pixels.height));
  const grid = named ?? gridOfGaps(pixels);
  return grid.columns * grid.rows > 1 ? grid : undefined;
}

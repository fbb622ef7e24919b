// Runs each measurement in a process of its own.
import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';

/** A line of `brazier bench --json`. A peer's has only some of it. */
export interface Figures {
  adapter: string;
  frame_ms: number;
  empty_ms: number;
  cpu_ms: number;
  upload_bytes: number;
  gpu_bytes: number;
  host_bytes: number | null;
  early_bytes?: number;
  particles: number;
  instances_drawn: number;
  draw_calls: number;
  triangles: number;
  start_us: number;
  start_allocations: number;
  all_built_ms: number;
  load_frame_ms: number;
  play_frame_ms: number;
  pass_ms?: Record<string, number>;
  picture: string;
  records: number;
  allocations: number;
  dropped?: number;
  camera: number[];
  look_at: number[];
}

export interface Settings {
  brazier: string;
  size: string;
  seconds: string;
  pictures: string;
  runs: string;
}

/** How a case is drawn. */
export interface Way {
  raster?: 'auto' | 'quads' | 'compute';
  samples?: 1 | 4;
  occlusion?: 'auto' | 'on' | 'off';
  /** An effect that plays in the middle of it. */
  guest?: string;
  /** For `sprites`. */
  pixels?: number;
  /** For `copies`. */
  input?: string;
  /** Frames begin at least so many milliseconds apart. */
  pace?: number;
}

const nodeFlags = ['--max-old-space-size=8192'];

export class Runner {
  readonly #settings: Settings;
  readonly #known = new Map<string, Figures>();

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  ours(
    name: string,
    count: number,
    { raster = 'auto', samples = 1, guest, pixels, input, occlusion, pace }: Way = {},
  ): Figures {
    const { brazier, size, seconds } = this.#settings;
    const folder = this.#folder(name, count, raster, samples > 1 ? 'msaa' : undefined, guest, pixels, occlusion);
    const options = { count, raster, samples, size, seconds, with: guest, pixels, input, occlusion, pace };
    const args = Object.entries({ ...options, pictures: folder }).flatMap(([key, value]) =>
      value === undefined ? [] : [`--${key}`, `${value}`],
    );
    // For NVIDIA's driver and Mesa's.
    const cold = name === 'start' ? { __GL_SHADER_DISK_CACHE: '0', MESA_SHADER_CACHE_DISABLE: 'true' } : {};
    return this.#run(brazier, ['bench', name, '--json', ...args], join(folder, `${name}.png`), cold);
  }

  /** The fastest of those variants. */
  three(scene: string, count: number, variants: readonly string[], samples = 1): Figures & { variant: string } {
    const runs = variants.map((variant) => ({ ...this.#onDawn('three', scene, variant, count, samples), variant }));
    return runs.reduce((best, run) => (run.frame_ms < best.frame_ms ? run : best));
  }

  /** The npm package in that folder, inside three.js. */
  adapter(folder: string, scene: string, count: number, samples = 1, pace = 0): Figures {
    return this.#onDawn('in_three', scene, folder, count, samples, pace);
  }

  quarks(work: 'update' | 'start', count: number): Figures {
    return this.#peer('quarks.ts', [work, `${count}`, this.#settings.seconds], '');
  }

  /** On the CPU back end. It has one thread unless `more` says otherwise. */
  native(name: string, count: number, ...more: string[]): Figures {
    const { brazier, size, seconds } = this.#settings;
    const args = ['bench', name, '--json', '--backend', 'cpu', '--count', `${count}`, '--size', size];
    return this.#median(brazier, [...args, '--seconds', seconds, '--threads', '1', ...more]);
  }

  /** A script of this folder that times only the CPU. */
  script(path: string, ...args: string[]): Figures {
    return this.#median(process.execPath, [...nodeFlags, join(import.meta.dirname, path), ...args]);
  }

  #onDawn(script: string, scene: string, variant: string, count: number, samples: number, pace = 0): Figures {
    const { size, seconds } = this.#settings;
    const picture = join(
      this.#folder(scene, count, script, samples > 1 ? 'msaa' : undefined),
      `${basename(variant)}.png`,
    );
    const args = [scene, variant, `${count}`, size, `${samples}`, seconds, picture, `${pace}`];
    return this.#peer(`${script}.ts`, args, picture);
  }

  #peer(script: string, args: string[], picture: string): Figures {
    return this.#run(process.execPath, [...nodeFlags, join(import.meta.dirname, 'peers', script), ...args], picture);
  }

  /** The run whose CPU time is in the middle. */
  #median(program: string, args: string[]): Figures {
    const runs = Array.from({ length: Number(this.#settings.runs) }, (_, run) => this.#run(program, args, '', {}, run));
    return runs.sort((a, b) => a.cpu_ms - b.cpu_ms)[runs.length >> 1] as Figures;
  }

  #folder(...parts: (string | number | undefined)[]): string {
    const folder = join(this.#settings.pictures, parts.filter((part) => part !== undefined).join('-'));
    mkdirSync(folder, { recursive: true });
    return folder;
  }

  #run(program: string, args: string[], picture: string, env = {}, run = 0): Figures {
    const key = `${args.join(' ')}, run ${run + 1},`;
    let figures = this.#known.get(key);
    if (!figures) {
      const {
        status,
        error,
        stdout: output,
        stderr,
      } = spawnSync(program, args, { encoding: 'utf8', env: { ...process.env, ...env } });
      if (status !== 0) throw Object.assign(new Error(`${key} failed: ${error?.message ?? stderr}`), { status });
      figures = { ...(JSON.parse(output.slice(output.lastIndexOf('\n{') + 1)) as Figures), picture };
      this.#known.set(key, figures);
    }
    return figures;
  }
}

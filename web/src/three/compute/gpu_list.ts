import { Box3, BufferAttribute, type BufferGeometry, DataTexture, RedIntegerFormat, UnsignedIntType } from 'three';
import { bufferUsage } from '../../gpu/constants.js';
import type { Population } from '../instances/data/population.js';
import { rowTexels } from '../instances/data/table.js';
import { type List, type Needs, type Run, lateRuns } from '../instances/drawing/list.js';
import { Sight } from '../instances/drawing/sight.js';
import type { Internals } from './internals.js';
import type { Kernels } from './kernels.js';

export type CullKernels = Kernels<'find_early' | 'find_late' | 'lay_out_early' | 'lay_out_late' | 'fill'>;
export type Phase = 'early' | 'late';

/** Runs the phases that lists have asked for, all lists' at once. */
export interface Schedule {
  internals: Internals;
  kernels: CullKernels;
  waiting: Record<Phase, Set<GpuList>>;
  run(phase: Phase): void;
}

/** Where the parts of the shader's `Sight` begin, and the sizes of its structures, in words. */
const [toClipAt, lowAt, highAt, runsAt, sightWords, drawWords, tallyWords] = [36, 52, 56, 60, 64, 8, 33];

const numbers = new Float32Array(sightWords);
const words = new Uint32Array(numbers.buffer);
const box = new Box3();

/** Made by compute shaders and drawn indirectly, so the CPU's cost does not depend on how many instances there are. */
export class GpuList implements List {
  texture!: DataTexture;
  /** Of the view that it was last made for. */
  nesting = 0;
  readonly #population: Population;
  readonly #schedule: Schedule;
  readonly #sight = new Sight();
  readonly #uniforms: GPUBuffer;
  readonly #tally: GPUBuffer;
  #states: GPUBuffer | undefined;
  #draws: { buffer: GPUBuffer; attribute: BufferAttribute; words: Uint32Array<ArrayBuffer> } | undefined;
  /** Where each mesh's arguments are among the draws. */
  readonly #places = new Map<Run, number>();
  /** What has been uploaded. */
  readonly #words = new Uint32Array(sightWords);
  readonly #groups: Partial<Record<Phase, { group: GPUBindGroup; resources: unknown[] }>> = {};
  #version = NaN;
  #isInView = false;
  #occludes = false;

  constructor(population: Population, schedule: Schedule) {
    this.#population = population;
    this.#schedule = schedule;
    this.#uniforms = this.#newBuffer(sightWords, bufferUsage.uniform);
    this.#tally = this.#newBuffer(tallyWords, bufferUsage.storage);
    this.#makeRoom();
  }

  update(sight: Sight, meshes: readonly Run[], { occludes }: Needs): void {
    const { trees, version } = this.#population;
    const { waiting } = this.#schedule;
    this.#sight.follow(sight);
    this.#occludes = occludes;
    this.nesting = this.#schedule.internals.nesting;
    this.#isInView = meshes.length > 0 && trees.some(({ root }) => root && sight.cuts(root.box, 63) >= 0);
    waiting.late[occludes && this.#isInView ? 'add' : 'delete'](this);
    if (!this.#isInView) return;
    const changes = [this.#makeRoom(), this.#writeDraws(meshes), this.#writeSight(meshes.length)];
    // What hides an instance may move at any time.
    if (occludes || version !== this.#version || changes.includes(true)) waiting.early.add(this);
    this.#version = version;
  }

  mayHave(run: number): boolean {
    return this.#isInView && this.#population.trees[run % 2]?.root !== undefined && (run < lateRuns || this.#occludes);
  }

  direct(geometry: BufferGeometry & { instanceCount: number }, mesh: Run): void {
    const [schedule, place] = [this.#schedule, this.#places.get(mesh)];
    if (place === undefined || !this.mayHave(mesh.run)) return;
    if (schedule.waiting.early.has(this)) schedule.run('early');
    if (mesh.run >= lateRuns && schedule.waiting.late.has(this)) schedule.run('late');
    Object.assign(geometry, {
      instanceCount: 1,
      indirect: this.#draws?.attribute,
      indirectOffset: 4 * drawWords * place,
    });
  }

  record(pass: GPUComputePassEncoder, phase: Phase, pyramid: GPUBuffer): void {
    const { kernels, internals } = this.#schedule;
    const [records, list] = [this.#population.records.table.texture, this.texture].map((each) =>
      internals.textureOf(each),
    );
    const resources = [this.#uniforms, records, this.#states, this.#tally, this.#draws?.buffer, list, pyramid];
    let bound = this.#groups[phase];
    if (!bound?.resources.every((each, at) => each === resources[at])) {
      const views = (resources as (GPUBuffer | GPUTexture)[]).map((each) =>
        'createView' in each ? each.createView() : each,
      );
      bound = this.#groups[phase] = { group: kernels.bind(views), resources };
    }
    const groups = Math.ceil((this.#words[lowAt + 3] as number) / 256);
    pass.setBindGroup(0, bound.group);
    kernels.dispatch(pass, `find_${phase}`, groups);
    kernels.dispatch(pass, `lay_out_${phase}`);
    kernels.dispatch(pass, 'fill', groups);
  }

  dispose(): void {
    for (const each of Object.values(this.#schedule.waiting)) each.delete(this);
    for (const buffer of [this.#uniforms, this.#tally, this.#states]) buffer?.destroy();
    this.#dropDraws();
    this.texture.dispose();
  }

  #newBuffer(words: number, usage: number): GPUBuffer {
    return this.#schedule.internals.device.createBuffer({ size: 4 * words, usage: usage | bufferUsage.copyTarget });
  }

  /** Like the next two, it returns whether anything changed. */
  #makeRoom(): boolean {
    const { count } = this.#population.records;
    if (this.#states && this.#states.size >= 4 * count) return false;
    const room = Math.ceil(1.25 * count) + 1;
    const texels = 2 * lateRuns + room;
    if (this.#states) this.texture.dispose();
    this.#states?.destroy();
    this.#states = this.#newBuffer(room, bufferUsage.storage);
    const [width, height] = [Math.min(texels, rowTexels), Math.ceil(texels / rowTexels)];
    const texture = new DataTexture(null, width, height, RedIntegerFormat, UnsignedIntType);
    this.texture = Object.assign(texture, { isStorageTexture: true, needsUpdate: true });
    return true;
  }

  #writeDraws(meshes: readonly Run[]): boolean {
    const { internals } = this.#schedule;
    if (this.#draws?.words.length !== drawWords * meshes.length) {
      this.#dropDraws();
      const words = new Uint32Array(drawWords * meshes.length);
      // With the last, a game's tools can read the counts back, as they can those of three.js's own.
      const usage = bufferUsage.storage | bufferUsage.indirect | bufferUsage.copySource;
      const buffer = this.#newBuffer(words.length, usage);
      this.#draws = { buffer, words, attribute: internals.adopt(new BufferAttribute(words, drawWords), buffer) };
    }
    const { buffer, words } = this.#draws;
    let hasChanged = false;
    const write = (at: number, value: number) => {
      hasChanged ||= words[at] !== value;
      words[at] = value;
    };
    meshes.forEach((mesh, place) => {
      write(drawWords * place, mesh.range[1]);
      write(drawWords * place + 2, mesh.range[0]);
      write(drawWords * place + 5, mesh.run);
      write(drawWords * place + 6, mesh.copies);
      this.#places.set(mesh, place);
    });
    if (hasChanged as boolean) internals.device.queue.writeBuffer(buffer, 0, words);
    return hasChanged;
  }

  #writeSight(meshes: number): boolean {
    const [sight, { records }] = [this.#sight, this.#population];
    // A face that lies in its box must not hide it.
    const { min, max } = this.#population.ownBox(box).expandByScalar(1e-3 * box.min.distanceTo(box.max));
    numbers.set(sight.numbers);
    numbers.set(sight.toClip.elements, toClipAt);
    min.toArray(numbers, lowAt);
    max.toArray(numbers, highAt);
    words[lowAt + 3] = records.count;
    words[highAt + 3] = records.stride;
    words.set([sight.runs, meshes, Number(this.#occludes)], runsAt);
    if (words.every((word, at) => word === this.#words[at])) return false;
    this.#words.set(words);
    this.#schedule.internals.device.queue.writeBuffer(this.#uniforms, 0, words);
    return true;
  }

  #dropDraws(): void {
    this.#draws?.attribute.dispose();
    this.#draws?.buffer.destroy();
    this.#places.clear();
  }
}

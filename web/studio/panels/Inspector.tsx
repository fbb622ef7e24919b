import { ArrowDown, ArrowUp, Copy, Trash2 } from 'lucide-react';
import { IconButton, singly } from '../controls/buttons.tsx';
import { copyEmitter, emitterLabel, emittersOf, removeEmitter, swapEmitters } from '../document/effect_edits.ts';
import { change, editText, useWork } from '../document/work.ts';
import { ObjectFields } from '../inspector/Field.tsx';
import { WholeEffect, wholeEffectFields } from '../inspector/WholeEffect.tsx';
import { resolve, rootSchema } from '../inspector/schema.ts';
import { usePlayback } from '../preview/playback.ts';
import { Guard } from './Guard.tsx';

const emitterSchema = resolve(rootSchema.properties?.emitters?.items ?? {});
const notForEditing = ['$schema', 'format', 'version', 'emitters', ...Object.keys(wholeEffectFields)];

function EmitterActions({ place, count }: { place: number; count: number }) {
  const text = () => useWork.getState().now.text;
  const swap = (other: number) => () => change({ text: swapEmitters(text(), place, other), selected: other });
  const copy = () => change({ text: copyEmitter(text(), place), selected: place + 1 });
  const remove = () => editText((whole) => removeEmitter(whole, place));
  return (
    <>
      <IconButton label="Move emitter up" icon={ArrowUp} disabled={place === 0} onPress={swap(place - 1)} />
      <IconButton label="Move emitter down" icon={ArrowDown} disabled={place === count - 1} onPress={swap(place + 1)} />
      <IconButton label="Copy emitter" icon={Copy} onPress={copy} />
      <IconButton label="Delete emitter" icon={Trash2} disabled={count === 1} onClick={singly(remove)} />
    </>
  );
}

function Tier({ place }: { place: number }) {
  const emitter = usePlayback(({ info }) => info?.emitters[place]);
  if (!emitter) return null;
  return (
    <p className="tier">
      <span className={`badge ${emitter.tier}`}>{emitter.tier}</span> {emitter.tierReason}. Up to{' '}
      {emitter.peakParticles.toLocaleString('en')} alive.
    </p>
  );
}

export function Inspector() {
  const { file, now, opening } = useWork();
  const emitters = emittersOf(file);
  const emitter = emitters[now.selected];
  return (
    <section className="panel inspector" aria-label="Inspector">
      <header>
        <h2>{emitter ? emitterLabel(emitter, now.selected) : 'Effect'}</h2>
        {emitter && <EmitterActions place={now.selected} count={emitters.length} />}
      </header>
      <div className="scroller" key={`${opening} ${now.selected}`}>
        {!file && <p className="hint">The text is not valid JSON. Mend it, or undo, and the fields come back.</p>}
        <Guard subject={file} fallback={<p className="hint">These fields cannot be shown. Edit them in the text.</p>}>
          {emitter && <Tier place={now.selected} />}
          {emitter && (
            <ObjectFields
              place={{ path: ['emitters', now.selected], schema: emitterSchema, value: emitter, name: '' }}
              form={emitterSchema}
            />
          )}
          {file && !emitter && <WholeEffect file={file} />}
          {file && !emitter && (
            <ObjectFields
              place={{ path: [], schema: rootSchema, value: file, name: '' }}
              form={rootSchema}
              omit={notForEditing}
            />
          )}
          {file && !emitter && (
            <p className="hint">Choose an emitter in the timeline to change its shape, motion and look.</p>
          )}
        </Guard>
      </div>
    </section>
  );
}

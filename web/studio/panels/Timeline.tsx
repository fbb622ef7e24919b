import {
  Dices,
  Eye,
  EyeOff,
  Focus,
  Pause,
  Play,
  Plus,
  Repeat,
  SkipBack,
  Sparkles,
  StepBack,
  StepForward,
} from 'lucide-react';
import { useEffect, useRef } from 'react';
import { Button, Slider, SliderThumb, SliderTrack } from 'react-aria-components';
import { IconButton, MenuButton, Toggle } from '../controls/buttons.tsx';
import { ChoiceInput, NumberInput } from '../controls/inputs.tsx';
import { addEmitter, emitterLabel, emittersOf } from '../document/effect_edits.ts';
import { tidy } from '../document/json.ts';
import { templates } from '../document/library.ts';
import { useSettings } from '../document/settings.ts';
import { change, select, useWork } from '../document/work.ts';
import { labelOf } from '../inspector/schema.ts';
import { frameSeconds, pageAt, usePlayback } from '../preview/playback.ts';
import { pause, scrub, seek, step, togglePlaying } from '../preview/transport.ts';

const speeds = ['0.1×', '0.25×', '0.5×', '1×', '2×', '4×'];

export const emitterColor = (place: number): string => `hsl(${(28 + 67 * place) % 360} 72% 64%)`;

/** The seconds at the timeline's two ends. */
function usePage(): { start: number; span: number } {
  const start = usePlayback((state) => pageAt(state).start);
  const end = usePlayback((state) => pageAt(state).end);
  return { start, span: end - start };
}

function Clock() {
  const time = usePlayback((state) => state.time);
  return (
    <span className="clock" role="timer" aria-label="Time shown">
      {time.toFixed(2)} s
    </span>
  );
}

function Transport() {
  const playing = usePlayback((state) => state.playing);
  const { loop, speed, seed } = useSettings();
  return (
    <header>
      <IconButton label="Back to the start" icon={SkipBack} onPress={() => seek(0)} />
      <IconButton label="Step back" icon={StepBack} onPress={() => step(-1)} />
      <IconButton
        label={playing ? 'Pause' : 'Play'}
        icon={playing ? Pause : Play}
        className="primary"
        onPress={togglePlaying}
      />
      <IconButton label="Step forward" icon={StepForward} onPress={() => step(1)} />
      <Toggle label="Loop" icon={Repeat} on={loop} onChange={(on) => useSettings.setState({ loop: on })} />
      <Clock />
      <div className="pace-and-seed">
        <span className="caption">Playback</span>
        <ChoiceInput
          label="Playback speed"
          value={`${speed}×`}
          choices={speeds}
          onChange={(choice) => useSettings.setState({ speed: parseFloat(choice) })}
        />
        <span className="caption">Seed</span>
        <NumberInput
          label="Seed"
          value={seed}
          whole
          least={0}
          most={2 ** 32 - 1}
          onChange={(value) => useSettings.setState({ seed: value })}
        />
        <IconButton
          label="Another seed"
          icon={Dices}
          onPress={() => useSettings.setState({ seed: Math.floor(1e4 * Math.random()) })}
        />
      </div>
    </header>
  );
}

function Ruler() {
  const { start, span } = usePage();
  const time = usePlayback((state) => state.time);
  const power = 10 ** Math.floor(Math.log10(span / 4));
  const spacing = power * ([5, 2].find((times) => times * power <= span / 4) ?? 1);
  // The first instant of a later page belongs to the page before.
  const least = start > 0 ? start + frameSeconds : 0;
  const scrubTo = (to: number) => scrub(Math.max(to, least));
  return (
    <Slider
      aria-label="Time"
      className="ruler"
      minValue={start}
      maxValue={start + span}
      step={Math.min(0.01, power / 10)}
      value={time}
      formatOptions={{ style: 'unit', unit: 'second', maximumFractionDigits: 2 }}
      onChange={scrubTo}
      // Only once it is let go, or the page would turn under the pointer.
      onChangeEnd={(to) => (to <= start ? scrub(0) : scrubTo(to))}
    >
      {/* A press at the time that is shown changes no value, and must stop play all the same. */}
      <SliderTrack onPointerDownCapture={pause}>
        {Array.from({ length: Math.ceil(span / spacing - 0.3) }, (_, tick) => (
          <span key={tick} className="tick" style={{ left: `${(100 * tick * spacing) / span}%` }} aria-hidden>
            {tidy(start + tick * spacing, 6)}
          </span>
        ))}
        <SliderThumb className="playhead" />
      </SliderTrack>
    </Slider>
  );
}

function Track({ name, place }: { name: string; place: number }) {
  const { start, span } = usePage();
  const info = usePlayback((state) => state.info?.emitters[place]);
  const muted = usePlayback((state) => state.muted);
  const soloed = usePlayback((state) => state.soloed);
  const isSelected = useWork(({ now }) => now.selected === place);
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isSelected) row.current?.scrollIntoView({ block: 'nearest' });
  }, [isSelected]);
  const toggle = (list: 'muted' | 'soloed') => (on: boolean) => {
    usePlayback.setState((state) => ({
      [list]: on ? [...state[list], place] : state[list].filter((other) => other !== place),
    }));
  };
  const share = (time = Infinity) => 100 * Math.min(Math.max((time - start) / span, 0), 1);
  const bar = (from?: number, to?: number) => ({ left: `${share(from)}%`, width: `${share(to) - share(from)}%` });
  const isShown = soloed.length > 0 ? soloed.includes(place) : !muted.includes(place);
  return (
    <li
      ref={row}
      className="track"
      data-emitter={place}
      data-selected={isSelected || undefined}
      data-hidden={!isShown || undefined}
      style={{ '--emitter': emitterColor(place) } as React.CSSProperties}
    >
      <Button className="name" aria-current={isSelected} onPress={() => select(place)}>
        <i />
        <span>{name}</span>
      </Button>
      <Toggle
        label={`Solo ${name}`}
        icon={Focus}
        className="small"
        on={soloed.includes(place)}
        onChange={toggle('soloed')}
      />
      <Toggle
        label={`Mute ${name}`}
        icon={muted.includes(place) ? EyeOff : Eye}
        className="small"
        on={muted.includes(place)}
        onChange={toggle('muted')}
      />
      <div className="lane" title={info && `${labelOf(info.tier)}: ${info.tierReason}`} onClick={() => select(place)}>
        {info && share(info.end) > 0 && <span className="bar living" style={bar(info.firstBirth, info.end)} />}
        {info && (info.lastBirth ?? Infinity) >= start && (
          <span className="bar" style={bar(info.firstBirth, info.lastBirth)} />
        )}
        {info && <span className="tier-name">{info.tier}</span>}
      </div>
    </li>
  );
}

export function Timeline() {
  const { file, now } = useWork();
  const lastGood = usePlayback(({ info }) => info?.emitters);
  const names = (file ? emittersOf(file) : (lastGood ?? []).map(({ name }) => ({ name }))).map(emitterLabel);
  const additions = templates.map((template) => ({
    name: labelOf(emitterLabel(template, 0)),
    choose: () => change({ text: addEmitter(useWork.getState().now.text, template), selected: names.length }),
  }));
  return (
    <section className="panel timeline" aria-label="Timeline">
      <Transport />
      <div className="tracks">
        <div className="track head" data-selected={now.selected < 0 || undefined}>
          <Button className="name" aria-current={now.selected < 0} onPress={() => select(-1)}>
            <Sparkles aria-hidden />
            <span>Effect</span>
          </Button>
          <MenuButton
            label="Add emitter"
            text="Add"
            icon={Plus}
            className="small"
            disabled={!file}
            choices={additions}
          />
          <Ruler />
        </div>
        <ul aria-label="Emitters">
          {names.map((name, place) => (
            <Track key={place} name={name} place={place} />
          ))}
        </ul>
      </div>
    </section>
  );
}

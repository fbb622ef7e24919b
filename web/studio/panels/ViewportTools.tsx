// What floats over the viewport.
import { Box, Cpu, Flame, Grid3x3, Mountain, Scan, SunMoon } from 'lucide-react';
import { Label, Slider, SliderThumb, SliderTrack } from 'react-aria-components';
import { type Choice, IconButton, MenuButton, Toggle } from '../controls/buttons.tsx';
import { NumberInput } from '../controls/inputs.tsx';
import { type Backdrop, backdropId, backdropsOf } from '../document/history.ts';
import { type Settings, backgrounds, report, useSettings } from '../document/settings.ts';
import { change, useWork } from '../document/work.ts';
import { usePlayback } from '../preview/playback.ts';
import { backendNames, useRefusals } from '../preview/previews.ts';
import { usePlayer } from '../preview/transport.ts';
import { RideMenus } from './RideMenus.tsx';

const mostCopies = 10_000;
const arena = { builtin: 'arena' };

const backendHints = {
  webgpu: 'Compute shaders, with bloom',
  webgl: 'The CPU back end in three.js, as on an old phone',
};

function BackendMenu() {
  const inUse = usePlayer(({ player }) => player?.preview.backend);
  const name = inUse ? backendNames[inUse] : 'none';
  const refusals = useRefusals();
  const wgsl = useSettings((state) => state.wgsl);
  const choices: Choice[] = (['webgpu', 'webgl'] as const).map((backend) => ({
    name: backendNames[backend],
    hint: refusals[backend] ?? backendHints[backend],
    checked: backend === inUse,
    isDisabled: refusals[backend] !== undefined,
    choose: () => useSettings.setState({ backend }),
  }));
  if (wgsl) choices.push({ name: `Remove ${wgsl.name}`, choose: () => useSettings.setState({ wgsl: null }) });
  return <MenuButton label={`Back end: ${name}`} text={name} icon={Cpu} choices={choices} />;
}

export function ViewTools() {
  const settings = useSettings();
  const { player } = usePlayer();
  const work = useWork();
  const toggle = (key: 'grid' | 'bounds' | 'overdraw') => ({
    on: settings[key],
    onChange: (on: boolean) => useSettings.setState({ [key]: on }),
  });
  const backdropChoice = (name: string, choice: Backdrop | null) => ({
    name,
    checked: backdropId(choice) === backdropId(work.now.backdrop),
    choose: () => change({ backdrop: choice }),
  });
  const others = backdropsOf(work).filter((other) => backdropId(other) !== arena.builtin);
  const frame = () => {
    usePlayback.setState({ place: [0, 0, 0] });
    player?.frameEffect().catch(report);
  };
  return (
    <div className="floating tools" role="group" aria-label="View">
      <Toggle label="Grid" icon={Grid3x3} {...toggle('grid')} />
      <Toggle label="Bounds" icon={Box} {...toggle('bounds')} />
      <Toggle label="Overdraw" icon={Flame} {...toggle('overdraw')} />
      <MenuButton
        label="Background"
        icon={SunMoon}
        choices={(Object.keys(backgrounds) as Settings['background'][]).map((background) => ({
          name: background,
          checked: background === settings.background,
          choose: () => useSettings.setState({ background }),
        }))}
      />
      <MenuButton
        label="Backdrop"
        icon={Mountain}
        choices={[
          backdropChoice('None', null),
          backdropChoice('Arena', arena),
          ...others.map((other) =>
            backdropChoice('builtin' in other ? other.builtin : (other.files[0]?.name ?? ''), other),
          ),
        ]}
      />
      <RideMenus />
      <IconButton label="Frame the effect" icon={Scan} onPress={frame} />
      <BackendMenu />
    </div>
  );
}

export function CopiesSlider() {
  const copies = usePlayback((state) => state.copies);
  const setCopies = (count: number) => usePlayback.setState({ copies: count });
  // A step of the slider is a tenth of a power of ten, and at least one copy.
  const slide = (power: number) => {
    const wanted = Math.round(Number((10 ** power).toPrecision(2)));
    setCopies(
      wanted === copies ? Math.max(copies + Math.sign(power - Number(Math.log10(copies).toFixed(1))), 1) : wanted,
    );
  };
  return (
    <div className="floating copies">
      <Slider
        className="slider"
        minValue={0}
        maxValue={Math.log10(mostCopies)}
        step={0.1}
        value={Math.log10(copies)}
        onChange={slide}
      >
        <Label>Copies</Label>
        <SliderTrack>
          <SliderThumb />
        </SliderTrack>
      </Slider>
      <NumberInput label="Number of copies" value={copies} whole least={1} most={mostCopies} onChange={setCopies} />
    </div>
  );
}

const count = (number: number | undefined) => number?.toLocaleString('en');
const milliseconds = (number: number | undefined) => (number === undefined ? undefined : `${number.toFixed(2)} ms`);

function bytes(number: number | undefined): string | undefined {
  if (number === undefined) return undefined;
  return number < 1e4
    ? `${number} B`
    : number < 1e7
      ? `${Math.round(number / 1e3)} KB`
      : `${Math.round(number / 1e6)} MB`;
}

export function Statistics() {
  const statistics = usePlayback((state) => state.statistics);
  if (!statistics) return null;
  const rows = {
    Particles: count(statistics.particles),
    'Over budget': statistics.dropped > 0 ? count(statistics.dropped) : undefined,
    Plays: count(statistics.plays),
    Draws: count(statistics.drawCalls),
    Upload: bytes(statistics.uploadBytes),
    'CPU time': milliseconds(statistics.cpuMs),
    'GPU time': milliseconds(statistics.gpuMs),
    'GPU memory': bytes(statistics.gpuBytes),
  };
  return (
    <dl className="floating statistics" aria-label="Statistics">
      {Object.entries(rows).map(
        ([name, value]) =>
          value !== undefined && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

export function OverdrawLegend() {
  return (
    <div className="floating legend">
      Layers
      {Object.entries({ 1: '#200802', 8: '#ff4010', 32: '#ffff40', 128: '#ffffff' }).map(([layers, color]) => (
        <span key={layers}>
          <i style={{ background: color }} /> {layers}
        </span>
      ))}
    </div>
  );
}

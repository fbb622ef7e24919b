// How the play moves, and where it sits on the backdrop's model.
import { Bone, Footprints, PersonStanding } from 'lucide-react';
import { type Choice, MenuButton } from '../controls/buttons.tsx';
import { report } from '../document/settings.ts';
import { distanceFor } from '../preview/orbit.ts';
import { type Ride, usePlayback } from '../preview/playback.ts';
import { laps } from '../preview/poses.ts';
import type { Rig } from '../preview/rig.ts';
import { usePlayer } from '../preview/transport.ts';

function choice<Key extends keyof Ride>(key: Key, value: Ride[Key], name: string, hint?: string): Choice {
  const choose = () => usePlayback.setState(({ ride }) => ({ ride: { ...ride, [key]: value } }));
  return { name, hint, checked: usePlayback.getState().ride[key] === value, choose };
}

function lapChoice(lap: Ride['lap']): Choice {
  const { radius, speed } = laps[lap];
  const plain = choice('lap', lap, lap, speed > 0 ? `Round a circle, at ${speed} m/s` : undefined);
  const choose = () => {
    plain.choose();
    const { width = 1, height = 1 } = usePlayer.getState().player?.preview.canvas ?? {};
    const distance = radius + distanceFor(2.4 * radius * Math.max(height / width, 0.75));
    usePlayback.setState(({ orbit }) => ({ orbit: orbit.distance < distance ? { ...orbit, distance } : orbit }));
  };
  return { ...plain, choose };
}

function motionChoices(): Promise<Choice[]> {
  const { turns } = usePlayback.getState().ride;
  const turning = choice('turns', !turns, 'Turn with it', 'As a blade does. A flame stays upright');
  return Promise.resolve([...(Object.keys(laps) as Ride['lap'][]).map(lapChoice), { ...turning, checked: turns }]);
}

const ofRig = (list: (rig: Rig) => Choice[]) => async () => {
  const rig = await usePlayer.getState().player?.rig().catch(report);
  return rig ? list(rig) : [];
};

const clipChoices = ofRig(({ clips }) => [
  choice('clip', -1, 'At rest'),
  ...clips.map((name, number) => choice('clip', number, name)),
]);

const seatChoices = ofRig(({ joints }) => [
  choice('seat', 'beside', 'Beside the model'),
  choice('seat', 'surface', 'On its surface', 'It takes the place of the effect’s mesh shapes'),
  ...joints.map((name, number) => choice('seat', number, name)),
]);

export function RideMenus() {
  const hasModel = usePlayback((state) => state.hasModel);
  return (
    <>
      <MenuButton label="Move the play" icon={Footprints} choices={motionChoices} />
      {hasModel && <MenuButton label="Clip of the model" icon={PersonStanding} choices={clipChoices} />}
      {hasModel && <MenuButton label="Place on the model" icon={Bone} choices={seatChoices} />}
    </>
  );
}

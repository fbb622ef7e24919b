import campfire from 'brazier/effects/campfire';
import smokeColumn from 'brazier/effects/smoke-column';
import { brazier, renderer } from './game.ts';

// 1. Draw fewer pixels. Many phones have a ratio of 3, which is four times the pixels
// of 1.5.
renderer.setPixelRatio(Math.min(devicePixelRatio, 1.5));

// 2. Draw soft particles at half of that resolution. Your own objects stay sharp.
brazier.drawOptions = { halfResolution: true };

// 3. Let effects light your materials through one point light, not four.
brazier.lights = 1;

// 4. While the game runs at less than 30 frames a second, show fewer particles.
brazier.world.setFrameBudget({ seconds: 1 / 30 });

// 5. Say what matters. Plays with the lowest priority are thinned first.
const [fire, smoke] = await Promise.all([
  brazier.load(campfire),
  brazier.load(smokeColumn),
]);
fire.play({ priority: 1, time: 3 });
for (const x of [-5, 5]) smoke.play({ position: [x, 0, -8], priority: 0, time: 10 });

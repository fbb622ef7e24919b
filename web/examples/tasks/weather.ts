import { defineEffect } from 'brazier/three';
import { brazier, camera, onFrame } from './game.ts';

const storm = defineEffect({
  parameters: { intensity: { default: 1, min: 0, max: 2 }, wind: 0 },
  emitters: [
    {
      name: 'drops',
      // In world space, a drop stays where it is when the camera moves on.
      space: 'world',
      emit: { rate: '3000 * intensity', prewarm: true },
      // From 8 metres up, at 10 metres a second, a drop reaches the ground in 0.8
      // seconds.
      position: [0, 8, 0],
      shape: { type: 'rectangle', size: [24, 24] },
      motion: { velocity: ['wind', -10, 0] },
      life: 0.8,
      size: 0.025,
      color: '#b8d0ee',
      opacity: 0.8,
      sprite: { blend: 'normal', stretch: 3 },
    },
    {
      name: 'ripples',
      space: 'world',
      emit: { rate: '1000 * intensity', prewarm: true },
      position: [0, 0.01, 0],
      shape: { type: 'rectangle', size: [24, 24] },
      life: 0.4,
      size: { ease: 'quadOut', from: 0.02, to: 0.3 },
      color: '#b8d0ee',
      opacity: '1 - t',
      sprite: { blend: 'normal', look: 'ring', facing: 'flat' },
    },
  ],
});

const rain = (await brazier.load(storm)).play();

let time = 0;
onFrame((seconds) => {
  time += seconds;
  camera.position.x += 1.5 * seconds;

  // It rains only around the camera, but the player cannot tell.
  rain.move([camera.position.x, 0, camera.position.z]);
  rain.set('intensity', 1 + 0.8 * Math.sin(time / 2));
  rain.set('wind', 3 * Math.sin(time / 3));
});

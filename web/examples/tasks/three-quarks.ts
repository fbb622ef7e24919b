import { defineEffect } from 'brazier/three';
import { brazier } from './game.ts';

const fountain = defineEffect({
  emitters: [
    {
      emit: { rate: 300 },
      life: [0.8, 1.2],
      shape: { type: 'cone', radius: 0.1, angle: 15 },
      motion: { speed: [5, 6], gravity: 9.8 },
      size: 0.05,
      color: [0.2, 0.6, 1],
      space: 'world',
      sprite: { look: 'plain', blend: 'additive' },
    },
  ],
});

(await brazier.load(fountain)).play();

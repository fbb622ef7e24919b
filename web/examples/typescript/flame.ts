import { defineEffect } from 'brazier/three';

export const flame = defineEffect({
  parameters: { tint: '#ff7020', wind: { vector: [0, 0, 0] } },
  emitters: [
    {
      emit: { rate: 150 },
      life: [0.5, 0.9],
      shape: { type: 'cone', angle: 12 },
      motion: { speed: [0.8, 1.4], force: 'wind' },
      size: { ease: 'quadIn', from: 0.4, to: 0 },
      color: 'tint',
    },
  ],
});

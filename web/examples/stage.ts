import { createStage } from 'brazier';

const stage = await createStage(document.querySelector('canvas') as HTMLCanvasElement);
const fire = await stage.world.load('fire');
fire.play({ position: [0, 0, 0], parameters: { color: '#ff5500' } });

let last = performance.now();
function frame(): void {
  const now = performance.now();
  stage.world.update((now - last) / 1000);
  last = now;
  stage.draw({ position: [0, 0.5, 1.5], target: [0, 0.25, 0] });
  stage.present();
  requestAnimationFrame(frame);
}
frame();

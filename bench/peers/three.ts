// The frame time of three.js alone. `timeScene` says what the arguments are.
import { timeScene } from './on_dawn.ts';

await timeScene((await import('./scenes.ts')).scenes);

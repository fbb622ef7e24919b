import { REVISION } from 'three';

/** The number of the game's three.js, such as 188. */
export const release = parseInt(REVISION);

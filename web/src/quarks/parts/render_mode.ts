import { enumeration } from './enumeration.js';

export const RenderMode = enumeration({
  BillBoard: 0,
  StretchedBillBoard: 1,
  /** What three.quarks 0.7 called `Mesh`. */
  LocalSpace: 2,
  Mesh: 2,
  Trail: 3,
  HorizontalBillBoard: 4,
  VerticalBillBoard: 5,
});
export type RenderMode = (typeof RenderMode)[keyof typeof RenderMode];

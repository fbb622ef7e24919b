// The library's effects as text to begin from, and the emitters that can be added to one.
import { emittersOf } from './effect_edits.ts';
import { parseObject } from './json.ts';
import templatesText from './templates.json?raw';

const files = import.meta.glob<string>('../../../library/{,effects/}*.json', {
  query: '?raw',
  import: 'default',
  eager: true,
});

export const libraryTexts = new Map(
  Object.entries(files).map(([path, text]) => [path.replace(/.*\/|\.json$/g, ''), text]),
);

export const templates = emittersOf(parseObject(templatesText));

export const blankText = `{
  "format": "brazier-effect",
  "version": 1,
  "emitters": [
    {
      "name": "particles",
      "emit": { "rate": 30 },
      "shape": { "type": "cone" },
      "motion": { "speed": [0.6, 1] },
      "size": 0.1,
      "color": "#ffb060",
      "opacity": { "curve": [[0, 0], [0.1, 1], [1, 0]] }
    }
  ]
}
`;

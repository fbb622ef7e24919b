import { useEffect, useRef } from 'react';
import { Button } from 'react-aria-components';
import { fileName } from '../document/sharing.ts';
import { nodeAt } from '../document/text_edits.ts';
import { change, useWork } from '../document/work.ts';
import { usePlayback } from '../preview/playback.ts';
import { TextEditor } from './text_editor.ts';

export function TextPanel() {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<TextEditor>(undefined);
  const { text } = useWork(({ now }) => now);
  const problem = usePlayback((state) => state.problem);

  useEffect(() => {
    const made = new TextEditor(parent.current as HTMLElement, (edited) => change({ text: edited }, 'typing'));
    editor.current = made;
    made.show(useWork.getState().now.text);
    // At once, and not at React's pace, or a quick typist's letters would be undone by an older text.
    const unsubscribe = useWork.subscribe(({ now, opening }, { now: before, opening: openingBefore }) => {
      queueMicrotask(() => {
        if (now !== useWork.getState().now) return;
        made.show(now.text);
        const isChosen = now.text === before.text && now.selected !== before.selected;
        if (isChosen || opening !== openingBefore)
          made.scrollTo(nodeAt(now.text, ['emitters', now.selected])?.offset ?? 0);
      });
    });
    return () => {
      unsubscribe();
      made.destroy();
    };
  }, []);
  useEffect(() => editor.current?.mark(problem), [problem, text]);

  return (
    <section className="panel text" aria-label="Text">
      <header>
        <h2>{fileName('json')}</h2>
      </header>
      <div className="editor" ref={parent} />
      {problem && (
        <Button className="problem" onPress={() => editor.current?.goTo(problem)}>
          {problem.line !== undefined && <b>Line {problem.line}: </b>}
          {problem.message}
        </Button>
      )}
    </section>
  );
}

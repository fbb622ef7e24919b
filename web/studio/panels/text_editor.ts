// CodeMirror, set up for an effect's text. Undo is the studio's, so that it covers the inspector too.
import { closeBrackets } from '@codemirror/autocomplete';
import { defaultKeymap } from '@codemirror/commands';
import { HighlightStyle, bracketMatching, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { Annotation, EditorState, type Text } from '@codemirror/state';
import {
  Decoration,
  EditorView,
  WidgetType,
  drawSelection,
  highlightActiveLine,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { jsonc } from '@shopify/lang-jsonc';
import { spliceBetween } from '../document/history.ts';
import type { Problem } from '../preview/problems.ts';

const fromStudio = Annotation.define<true>();

class FoldedData extends WidgetType {
  override eq(): boolean {
    return true;
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement('span'), { className: 'folded', textContent: 'image data' });
  }
}

const foldedData = Decoration.replace({ widget: new FoldedData() });

function foldsIn(text: Text) {
  const found = [...text.toString().matchAll(/(?<=;base64,)[\w+/=]{80}[\w+/=]*/g)];
  return Decoration.set(found.map(({ index, 0: data }) => foldedData.range(index, index + data.length)));
}

const colors = HighlightStyle.define([
  { tag: tags.propertyName, color: '#9fc2ea' },
  { tag: tags.string, color: '#e9b98a' },
  { tag: [tags.number, tags.bool, tags.null], color: '#a9dbb4' },
  { tag: [tags.comment, tags.lineComment, tags.blockComment], color: '#939bac', fontStyle: 'italic' },
]);

export class TextEditor {
  readonly #view: EditorView;

  constructor(parent: HTMLElement, onEdit: (text: string) => void) {
    const extensions = [
      ...[lineNumbers(), drawSelection(), highlightActiveLine(), indentOnInput(), bracketMatching(), closeBrackets()],
      ...[jsonc(), syntaxHighlighting(colors), keymap.of(defaultKeymap), EditorView.lineWrapping],
      EditorView.theme({}, { dark: true }),
      EditorView.contentAttributes.of({ 'aria-label': 'Effect text', tabindex: '0' }),
      EditorView.decorations.compute(['doc'], ({ doc }) => foldsIn(doc)),
      // The page opens a file that is dropped here, as it does anywhere else.
      EditorView.domEventHandlers({ drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length) }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((each) => each.annotation(fromStudio))) onEdit(state.doc.toString());
      }),
    ];
    this.#view = new EditorView({ parent, state: EditorState.create({ extensions }) });
  }

  /** Replaces only what differs, so that the cursor stays, and scrolls to it. */
  show(text: string): void {
    const shown = this.#view.state.doc.toString();
    if (shown === text) return;
    const changes = spliceBetween(shown, text);
    this.#view.dispatch({
      changes,
      effects: EditorView.scrollIntoView(changes.from, { yMargin: 60 }),
      annotations: fromStudio.of(true),
    });
  }

  mark(problem: Problem | undefined): void {
    const marks = problem ? [{ ...this.#rangeOf(problem), severity: 'error' as const, message: problem.message }] : [];
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
  }

  goTo(problem: Problem): void {
    this.#view.dispatch({ selection: { anchor: this.#rangeOf(problem).from }, scrollIntoView: true });
    this.#view.focus();
  }

  scrollTo(offset: number): void {
    this.#view.dispatch({ effects: EditorView.scrollIntoView(offset, { y: 'start', yMargin: 8 }) });
  }

  destroy(): void {
    this.#view.destroy();
  }

  /** The text may have grown shorter since the problem was found. */
  #rangeOf({ range }: Problem): { from: number; to: number } {
    const { doc } = this.#view.state;
    const { from, to } = range ?? doc.line(1);
    return { from: Math.min(from, doc.length), to: Math.min(to, doc.length) };
  }
}

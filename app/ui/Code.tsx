import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { EditorState, StateEffect, StateField } from '@codemirror/state';
import { Decoration, EditorView, keymap, WidgetType, type DecorationSet } from '@codemirror/view';
import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react';
import { sayInFull, severityOf, type Diagnostic } from '../../src/contract/notes';
import { useLanguage } from '../state/words';
import { codeSetup } from './code-setup';
import { splitCode } from './notes';

class LineNote extends WidgetType {
  constructor(
    private readonly text: string,
    private readonly severity: string,
  ) {
    super();
  }

  override eq(other: LineNote): boolean {
    return other.text === this.text;
  }

  toDOM(): HTMLElement {
    const wrapper = document.createElement('div');
    wrapper.style.display = 'flow-root';
    const note = wrapper.appendChild(
      Object.assign(document.createElement('div'), { className: `line-note ${this.severity}` }),
    );
    note.append(
      ...splitCode(this.text).map((part, index) =>
        index % 2 === 1 ? Object.assign(document.createElement('code'), { textContent: part }) : part,
      ),
    );
    return wrapper;
  }
}

const setNotes = StateEffect.define<DecorationSet>();
const notes = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (shown, { effects, changes }) =>
    effects.find((effect) => effect.is(setNotes))?.value ?? shown.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

interface CodeProps {
  file: string;
  /** A change of identity starts afresh; a change of text alone keeps the place. */
  identity: string;
  text: string;
  diagnostics?: Diagnostic[];
  /** Makes it an editor. */
  onChange?: (text: string) => void;
}

export function Code({ file, identity, text, diagnostics, onChange }: CodeProps): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const shown = useRef('');
  const language = useLanguage();
  const isEditor = onChange !== undefined;
  const typed = useEffectEvent((value: string) => onChange?.((shown.current = value)));
  const currentText = useEffectEvent(() => text);

  useEffect(() => {
    const editor = new EditorView({
      parent: parent.current!,
      doc: (shown.current = currentText()),
      extensions: [
        codeSetup(file, file),
        notes,
        EditorState.readOnly.of(!isEditor),
        history(),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        EditorView.updateListener.of(
          (update) => isEditor && update.docChanged && typed(update.state.doc.toString()),
        ),
      ],
    });
    view.current = editor;
    if (isEditor) editor.focus();
    return () => editor.destroy();
  }, [file, identity, isEditor]);

  useEffect(() => {
    const editor = view.current!;
    if (shown.current === text) return;
    shown.current = text;
    const { scrollTop } = editor.scrollDOM;
    editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: text } });
    editor.scrollDOM.scrollTop = scrollTop;
  }, [text]);

  useEffect(() => {
    const editor = view.current!;
    const { doc } = editor.state;
    const widgets = (diagnostics ?? []).map((diagnostic) => {
      const widget = new LineNote(sayInFull(diagnostic, language), severityOf(diagnostic));
      return Decoration.widget({ widget, block: true, side: 1 }).range(
        doc.line(Math.min(diagnostic.line ?? 1, doc.lines)).to,
      );
    });
    editor.dispatch({ effects: setNotes.of(Decoration.set(widgets, true)) });
  }, [diagnostics, language, identity, isEditor]);

  return <div ref={parent} className="code grow" />;
}

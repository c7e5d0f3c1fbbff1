import { markdown } from '@codemirror/lang-markdown';
import { yaml, yamlFrontmatter } from '@codemirror/lang-yaml';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { EditorView, highlightSpecialChars, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import './code.css';

const colours = HighlightStyle.define([
  { tag: [tags.heading, tags.strong], fontWeight: '700' },
  { tag: tags.emphasis, fontStyle: 'italic' },
  { tag: [tags.propertyName, tags.link, tags.url, tags.labelName], color: 'var(--code-key)' },
  { tag: [tags.string, tags.monospace], color: 'var(--code-string)' },
  {
    tag: [tags.meta, tags.comment, tags.processingInstruction, tags.punctuation, tags.contentSeparator],
    color: 'var(--text-muted)',
  },
]);

const skillLanguage = yamlFrontmatter({ content: markdown() });

/** What every view of source text has, whether it is read, edited or compared. */
export const codeSetup = (file: string, label: string): Extension => [
  /\.md$/i.test(file) ? skillLanguage : /\.ya?ml$/i.test(file) ? yaml() : [],
  lineNumbers(),
  // Text that people cannot see is text that they should be shown.
  highlightSpecialChars({ addSpecialChars: /[\u202a-\u202e\u2060-\u2064\u{e0000}-\u{e007f}]/u }),
  syntaxHighlighting(colours),
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
  EditorView.cspNonce.of(document.querySelector<HTMLElement>('meta[property=csp-nonce]')?.nonce ?? ''),
];

import type { ReactNode } from 'react';
import { FINDINGS, type Finding } from '../../src/contract/library';
import { useLanguage, useWords } from '../state/words';
import { Notice } from '../ui/layout';
import { levelNames } from './messages';

/** Each danger and caution with its place, then a line for each thing that the skill can touch. */
export function Findings({ findings }: { findings: Finding[] }): ReactNode {
  const [levels, language] = [useWords(levelNames), useLanguage()];
  const touches = Map.groupBy(
    findings.filter(({ level }) => level === 'info'),
    ({ kind }) => kind,
  );
  return (
    <>
      {findings.map(
        ({ kind, level, file, line, excerpt }, index) =>
          level !== 'info' && (
            <Notice key={index} tone={level === 'dangerous' ? 'error' : 'warning'}>
              <strong>{levels[level]}</strong> · {FINDINGS[kind][language]}
              <div className="mono muted">
                {file}:{line} {excerpt}
              </div>
            </Notice>
          ),
      )}
      {[...touches].map(([kind, places]) => (
        <details key={kind}>
          <summary>{FINDINGS[kind][language]}</summary>
          {places.map(({ file, line, excerpt }, index) => (
            <div key={index} className="mono muted wrap">
              {file}:{line} {excerpt}
            </div>
          ))}
        </details>
      ))}
    </>
  );
}

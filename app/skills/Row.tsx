import { Pin, TriangleAlert } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { number } from '../../src/contract/language';
import { say } from '../../src/contract/notes';
import { isSwitchable, type SkillRow } from '../../src/contract/skills';
import { AgentMarks } from '../agents/AgentMarks';
import { useCatalog } from '../state/catalog';
import { useLanguage, useWords } from '../state/words';
import { stateNames } from '../ui/messages';
import { Origin, StateBadge } from '../ui/Origin';
import { messages } from './messages';
import { SkillSwitch } from './SkillSwitch';

function Share({ row: { tokens, fit } }: { row: SkillRow }): ReactNode {
  const [m, states] = [useWords(messages), useWords(stateNames)];
  const total = useCatalog(
    ({ summary }) => (summary?.cost.catalogTokens ?? 0) + (summary?.cost.pinnedTokens ?? 0),
  );
  const percent = Math.round((100 * tokens) / Math.max(total, 1));
  return (
    <span className="share muted" title={m.share(tokens, percent)}>
      {fit && fit !== 'whole' && <span className="warning">{states[fit]} </span>}
      {tokens > 0 && `≈${number(tokens)} · ${percent || '<1'}%`}
    </span>
  );
}

export const RowCells = memo(function RowCells({
  row,
  isSelected,
}: {
  row: SkillRow;
  isSelected: boolean;
}): ReactNode {
  const [m, states, language] = [useWords(messages), useWords(stateNames), useLanguage()];
  const explains = !isSwitchable(row) || row.reason.code === 'would-override';
  return (
    <>
      <div role="gridcell" className="row-check">
        <input type="checkbox" tabIndex={-1} aria-label={m.select(row.name)} checked={isSelected} readOnly />
      </div>
      <div role="gridcell" className="grow">
        <div className="row-line">
          <span className="row-name clip">{row.name}</span>
          {row.pinned && <Pin className="muted" role="img" aria-label={states.pinned} />}
          {row.issues > 0 && row.state !== 'invalid' && (
            <TriangleAlert className="warning" role="img" aria-label={m.issues(row.issues)} />
          )}
          {!isSwitchable(row) && <StateBadge state={row.state} />}
          <span className="grow" />
          <Origin of={row} />
          <AgentMarks marks={row.marks} />
        </div>
        <div className="row-line small">
          <span className="grow clip muted">
            {explains ? say(row.reason, language) : row.summary || m.noDescription}
          </span>
          {row.state === 'active' && <Share row={row} />}
        </div>
      </div>
      <div role="gridcell" className="row-switch">
        <SkillSwitch row={row} tabIndex={-1} />
      </div>
    </>
  );
});

import { Ellipsis, Pin } from 'lucide-react';
import { lazy, memo, startTransition, useState, type ReactNode } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { countIssues } from '../../../src/contract/notes';
import type { SkillDetail, SkillRow } from '../../../src/contract/skills';
import { AgentSwitches } from '../../agents/AgentSwitches';
import { libraryChoices } from '../../library/actions';
import { useCatalogVersion, useRow } from '../../state/catalog';
import { closeDialog, openDialog } from '../../state/navigation';
import { useCall } from '../../state/use-call';
import { useWords } from '../../state/words';
import { Menu } from '../../ui/Menu';
import { IconButton } from '../../ui/controls';
import { FailureNotice, Said } from '../../ui/notes';
import { StateBadge } from '../../ui/Origin';
import { fileChoices, pinSkills } from '../actions';
import { showSkill } from '../../state/skills-view';
import { ChecksTab } from './ChecksTab';
import { DetailsTab } from './DetailsTab';
import { FileView } from './FileView';
import { FilesTab } from './FilesTab';
import { messages, tabNames } from './messages';
import './preview.css';

const Markdown = lazy(() => import('../../ui/Markdown').then((module) => ({ default: module.Markdown })));

type TabName = keyof typeof tabNames;

function Header({ row, detail }: { row: SkillRow; detail: SkillDetail }): ReactNode {
  const m = useWords(messages);
  const { reason } = row;
  return (
    <header className="preview-header">
      <div className="across">
        <h2 className="clip">{row.name}</h2>
        <StateBadge state={row.state} />
        <span className="grow" />
        <div className="preview-actions">
          <IconButton
            icon={Pin}
            label={m.pin}
            aria-pressed={row.pinned}
            onClick={() => pinSkills([row], !row.pinned)}
          />
          <Menu
            label={m.actions}
            icon={Ellipsis}
            choices={[...fileChoices(row), ...libraryChoices(detail)]}
          />
        </div>
      </div>
      <p className="muted small wrap">
        <Said note={reason} />{' '}
        {reason.code === 'shadowed' && (
          <>
            <button
              type="button"
              className="link"
              onClick={() => {
                closeDialog();
                showSkill(reason.winner);
              }}
            >
              {m.showWinner}
            </button>{' '}
            <button
              type="button"
              className="link"
              onClick={() => openDialog({ kind: 'compare', id: row.id, name: row.name })}
            >
              {m.compare}
            </button>
          </>
        )}
      </p>
      <AgentSwitches row={row} />
    </header>
  );
}

function RenderedTab({
  detail,
  onOpenFile,
}: {
  detail: SkillDetail;
  onOpenFile: (file: string) => void;
}): ReactNode {
  const body = (detail.text ?? '')
    .split(/\r\n?|\n/)
    .slice(detail.bodyLine - 1)
    .join('\n');
  return (
    <div className="scroll padded" tabIndex={0}>
      <Markdown text={body} onOpenFile={onOpenFile} />
    </div>
  );
}

export default memo(function Preview({ id, file }: { id: string; file?: string }): ReactNode {
  const [m, tabs] = [useWords(messages), useWords(tabNames)];
  const [tab, setTab] = useState<TabName>(file ? 'files' : 'source');
  const [opened, setOpened] = useState({ id, file });
  const wanted = useRow(id);
  const version = useCatalogVersion();
  // Lint looks at other files too, so the Checks tab follows every change on disk.
  const { value: detail, failure } = useCall(
    'skills.detail',
    { id },
    `${wanted?.revision} ${wanted?.state} ${tab === 'source' || version}`,
  );
  const row = useRow(detail?.id);
  if (!detail || !row)
    return (
      <section className="preview padded" aria-label={m.preview}>
        <FailureNotice note={failure} />
      </section>
    );

  const openFile = (name: string): void => {
    setOpened({ id: detail.id, file: name });
    setTab('files');
  };
  const ownFile = detail.path.split('/').at(-1) ?? '';
  const issues = countIssues(detail.diagnostics);
  return (
    <section className="preview" aria-label={m.preview}>
      <Header row={row} detail={detail} />
      <Tabs
        className="preview-tabs"
        selectedKey={tab}
        onSelectionChange={(key) => startTransition(() => setTab(key as TabName))}
      >
        <TabList aria-label={m.views}>
          {Object.entries(tabs).map(([name, title]) => (
            <Tab key={name} id={name}>
              {title} {name === 'checks' && issues > 0 && <span className="badge warning">{issues}</span>}
            </Tab>
          ))}
        </TabList>
        <TabPanel id="source" className="fill">
          <FileView detail={detail} file={ownFile} text={detail.text} diagnostics={detail.diagnostics} />
        </TabPanel>
        <TabPanel id="rendered" className="fill">
          <RenderedTab key={detail.id} detail={detail} onOpenFile={openFile} />
        </TabPanel>
        <TabPanel id="details" className="fill">
          <DetailsTab detail={detail} />
        </TabPanel>
        <TabPanel id="files" className="fill">
          <FilesTab
            detail={detail}
            file={(opened.id === detail.id && opened.file) || ownFile}
            onOpen={openFile}
          />
        </TabPanel>
        <TabPanel id="checks" className="fill">
          <ChecksTab detail={detail} />
        </TabPanel>
      </Tabs>
    </section>
  );
});

import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import type { Input as CallInput, Output } from '../../src/contract/ipc';
import type { Candidate, Review } from '../../src/contract/library';
import { call } from '../bridge';
import { useSummary } from '../state/catalog';
import { useWords } from '../state/words';
import { CheckList } from '../ui/CheckList';
import { Button, Field, Input, SearchBox } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import { Busy } from '../ui/layout';
import { FailureNotice } from '../ui/notes';
import { messages } from './messages';
import { ReviewDialog } from './ReviewDialog';
import { useJob } from './use-job';
import { WorkspaceChoice } from './WorkspaceChoice';

type Choices = CallInput<'install.review'>['choices'];

function Chooser({
  candidates,
  checked,
  onChange,
}: {
  candidates: Candidate[];
  checked: ReadonlySet<string>;
  onChange: (paths: Set<string>) => void;
}): ReactNode {
  const m = useWords(messages);
  const [filter, setFilter] = useState('');
  const items = candidates
    .map(({ path, name, description }) => ({ id: path, name, summary: `${description} (${path || '.'})` }))
    .filter(({ name, summary }) => `${name} ${summary}`.toLowerCase().includes(filter.toLowerCase()));
  return (
    <>
      <p>{m.choose(candidates.length)}</p>
      <div className="across">
        <div className="grow">
          <SearchBox autoFocus label={m.filter} value={filter} onChange={setFilter} />
        </div>
        <Button onClick={() => onChange(new Set([...checked, ...items.map(({ id }) => id)]))}>{m.all}</Button>
        <Button onClick={() => onChange(new Set())}>{m.none}</Button>
      </div>
      <CheckList label={m.installTitle} items={items} checked={checked} onChange={onChange} />
    </>
  );
}

/** From a source, through a choice if it has several skills, to the review. `dropped` starts at once. */
export default function InstallDialog({ dropped }: { dropped?: string }): ReactNode {
  const m = useWords(messages);
  const job = useJob();
  const hasWorkspace = useSummary().workspace !== null;
  const [source, setSource] = useState(dropped ?? '');
  const [intoWorkspace, setIntoWorkspace] = useState(false);
  const [opened, setOpened] = useState<Output<'install.open'>>();
  const [checked, setChecked] = useState(new Set<string>());
  const [name, setName] = useState('');
  const [reviewed, setReviewed] = useState<{ choices: Choices; reviews: Review[] }>();

  const review = async (choices: Choices): Promise<void> =>
    setReviewed({ choices, reviews: await call('install.review', { job: job.id, choices, intoWorkspace }) });
  const open = (typed: string | null): Promise<void> =>
    job.run(async () => {
      if (!typed) return;
      setSource(typed);
      const found = await call('install.open', { job: job.id, source: typed });
      const only = found.candidates.length === 1 ? found.candidates[0] : undefined;
      if (only && !found.needsName) return review([{ path: only.path }]);
      setOpened(found);
      setName(only?.name ?? '');
    });
  // With a workspace open there is a choice to make first.
  const openDropped = useEffectEvent(() => dropped && !hasWorkspace && open(dropped));
  useEffect(() => void openDropped(), []);

  if (reviewed) {
    const rename = ({ path }: Review, to: string): void =>
      void job.run(() =>
        review(reviewed.choices.map((choice) => (choice.path === path ? { path, name: to } : choice))),
      );
    return <ReviewDialog kind="install" job={job} reviews={reviewed.reviews} onRename={rename} />;
  }
  const isReady = !opened ? source.trim() !== '' : opened.needsName ? name.trim() !== '' : checked.size > 0;
  const next = (): Promise<void> =>
    opened
      ? job.run(() =>
          review(opened.needsName ? [{ path: '', name }] : [...checked].map((path) => ({ path }))),
        )
      : open(source);
  return (
    <Dialog
      title={m.installTitle}
      confirm={{ label: m.next, disabled: !isReady || job.busy !== undefined, run: next }}
    >
      {!opened && (
        <>
          <Field label={m.source} hint={m.sourceHint}>
            <Input autoFocus label={m.source} placeholder="owner/repo" value={source} onChange={setSource} />
          </Field>
          <div className="across">
            <Button onClick={() => void call('dialog.choose', { kind: 'folder' }).then(open)}>
              {m.folder}
            </Button>
            <Button onClick={() => void call('dialog.choose', { kind: 'archive' }).then(open)}>
              {m.archive}
            </Button>
          </div>
        </>
      )}
      {opened?.needsName && (
        <Field label={m.name} hint={m.nameHint}>
          <Input autoFocus label={m.name} value={name} onChange={setName} />
        </Field>
      )}
      {opened && !opened.needsName && (
        <Chooser candidates={opened.candidates} checked={checked} onChange={setChecked} />
      )}
      <WorkspaceChoice checked={intoWorkspace} onChange={setIntoWorkspace} />
      {job.busy && <Busy text={job.busy} />}
      <FailureNotice note={job.failure} />
    </Dialog>
  );
}

import { File, Folder } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { SkillDetail } from '../../../src/contract/skills';
import { useCatalogVersion } from '../../state/catalog';
import { useCall } from '../../state/use-call';
import { useWords } from '../../state/words';
import { FailureNotice } from '../../ui/notes';
import { FileView } from './FileView';
import { messages } from './messages';

/** A large folder draws its files only once it is opened. */
const OPEN_UP_TO = 30;

interface TreeProps {
  /** Paths that all start with `prefix`. */
  files: string[];
  prefix: string;
  current: string;
  onOpen: (file: string) => void;
}

function Branch({ name, ...tree }: TreeProps & { name: string }): ReactNode {
  const [isOpen, setOpen] = useState(tree.files.length <= OPEN_UP_TO);
  return (
    <>
      <button
        type="button"
        className="tree-entry across"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        <Folder aria-hidden />
        <span className="clip">{name}</span>
        {!isOpen && <span className="muted small">{tree.files.length}</span>}
      </button>
      {isOpen && <Tree {...tree} />}
    </>
  );
}

function Tree({ files, prefix, current, onOpen }: TreeProps): ReactNode {
  const entries = Map.groupBy(files, (file) => /^[^/]*\/?/.exec(file.slice(prefix.length))?.[0] ?? '');
  return (
    <ul>
      {[...entries].map(([name, below]) => (
        <li key={name}>
          {name.endsWith('/') ? (
            <Branch name={name} files={below} prefix={prefix + name} current={current} onOpen={onOpen} />
          ) : (
            <button
              type="button"
              className="tree-entry across"
              aria-current={prefix + name === current}
              onClick={() => onOpen(prefix + name)}
            >
              <File aria-hidden />
              <span className="clip">{name}</span>
            </button>
          )}
        </li>
      ))}
    </ul>
  );
}

function Content({ detail, file }: { detail: SkillDetail; file: string }): ReactNode {
  const { value: content, failure } = useCall('skills.file', { id: detail.id, file }, useCatalogVersion());
  if (content?.kind === 'text') return <FileView detail={detail} file={file} text={content.text} />;
  return (
    <div className="scroll padded">
      {content ? <img src={content.dataUrl} alt={file} /> : <FailureNotice note={failure} />}
    </div>
  );
}

export function FilesTab({
  detail,
  file,
  onOpen,
}: {
  detail: SkillDetail;
  file: string;
  onOpen: (file: string) => void;
}): ReactNode {
  const m = useWords(messages);
  const { value: listing } = useCall('skills.files', { id: detail.id }, useCatalogVersion());
  return (
    <>
      <nav className="tree scroll" aria-label={m.fileTree}>
        <Tree key={detail.id} files={listing?.files ?? []} prefix="" current={file} onOpen={onOpen} />
        {listing?.partial && <p className="muted small">{m.partial}</p>}
      </nav>
      <Content key={`${detail.id} ${file}`} detail={detail} file={file} />
    </>
  );
}

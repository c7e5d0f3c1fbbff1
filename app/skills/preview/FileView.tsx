import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { isManagedPath } from '../../../src/contract/layout';
import type { Diagnostic } from '../../../src/contract/notes';
import type { SkillDetail } from '../../../src/contract/skills';
import { Editor } from '../../library/Editor';
import { beginEdit, useEdits } from '../../library/edits';
import { messages } from '../../library/messages';
import { useWords } from '../../state/words';
import { Code } from '../../ui/Code';
import { Button } from '../../ui/controls';
import { DiagnosticNotice } from '../../ui/notes';

interface FileViewProps {
  detail: SkillDetail;
  file: string;
  text: string | null;
  diagnostics?: Diagnostic[];
}

export function FileView({ detail: { id, editable }, file, text, diagnostics }: FileViewProps): ReactNode {
  const m = useWords(messages);
  const edit = useEdits(({ edits }) => edits.find((open) => open.id === id && open.file === file));
  if (edit) return <Editor edit={edit} onDisk={text ?? ''} />;
  if (text === null) {
    return (
      <div className="padded">
        {diagnostics?.map((diagnostic) => (
          <DiagnosticNotice key={diagnostic.code} diagnostic={diagnostic} />
        ))}
      </div>
    );
  }
  return (
    <div className="fill file-view">
      {editable && isManagedPath(file) && (
        <Button compact icon={Pencil} onClick={() => beginEdit(id, file, text)}>
          {m.edit}
        </Button>
      )}
      <Code file={file} identity={id} text={text} diagnostics={diagnostics} />
    </div>
  );
}

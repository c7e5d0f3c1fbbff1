import type { ReactNode } from 'react';
import type { Diagnostic } from '../../../src/contract/notes';
import type { SkillDetail } from '../../../src/contract/skills';
import { Code } from '../../ui/Code';
import { DiagnosticNotice } from '../../ui/notes';

interface FileViewProps {
  detail: SkillDetail;
  file: string;
  text: string | null;
  diagnostics?: Diagnostic[];
}

export function FileView({ detail, file, text, diagnostics }: FileViewProps): ReactNode {
  if (text === null) {
    return (
      <div className="padded">
        {diagnostics?.map((diagnostic) => (
          <DiagnosticNotice key={diagnostic.code} diagnostic={diagnostic} />
        ))}
      </div>
    );
  }
  return <Code file={file} identity={detail.id} text={text} diagnostics={diagnostics} />;
}

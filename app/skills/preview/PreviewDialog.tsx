import { lazy } from 'react';
import type { SkillUse } from '../../../src/contract/chat';
import { openDialog } from '../../state/navigation';
import { Dialog } from '../../ui/Dialog';

const Preview = lazy(() => import('./Preview'));

/** The Skills page's preview, over whatever page is open. */
export function previewSkill({ id, name, file }: SkillUse): void {
  openDialog(
    <Dialog title={name} wide>
      <div className="preview-frame boxed">
        <Preview id={id} file={file} />
      </div>
    </Dialog>,
  );
}

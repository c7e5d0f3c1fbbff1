import { useMemo, useState, type ReactNode } from 'react';
import {
  CONSENTS,
  consentsNeeded,
  isWritable,
  objectionTo,
  type Consent,
  type Review,
} from '../../src/contract/library';
import { call } from '../bridge';
import { performInDialog } from '../state/changes';
import { showSkill } from '../state/skills-view';
import { useWords } from '../state/words';
import { Button, toggled } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import { Busy } from '../ui/layout';
import { FailureNotice } from '../ui/notes';
import { messages } from './messages';
import { ReviewCard } from './ReviewCard';
import type { JobState } from './use-job';

const PAGE = 15;

/** What needs a decision or cannot be done comes first. */
const urgency = (review: Review): number =>
  review.status === 'current' ? 0 : isWritable(review) && consentsNeeded(review).length === 0 ? 1 : 2;

interface ReviewDialogProps {
  kind: 'install' | 'update';
  job: JobState;
  reviews?: Review[];
  onRename?: (review: Review, name: string) => void;
}

/** The last look before anything is written. A skill whose questions are not answered is left as it is. */
export function ReviewDialog({ kind, job, reviews, onRename }: ReviewDialogProps): ReactNode {
  const m = useWords(messages);
  const [answers, setAnswers] = useState(new Set<string>());
  const [shown, setShown] = useState(PAGE);
  const sorted = useMemo(() => reviews?.toSorted((a, b) => urgency(b) - urgency(a)) ?? [], [reviews]);
  const consentsFor = ({ id }: Review): Consent[] =>
    CONSENTS.filter((consent) => answers.has(`${consent} ${id}`));
  const agreed = sorted
    .filter((review) => isWritable(review) && !objectionTo(review, consentsFor(review)))
    .map((review) => ({ id: review.id, consents: consentsFor(review) }));

  const apply = async (): Promise<void> => {
    if (await performInDialog(call('job.apply', { job: job.id, agreed }))) showSkill(agreed[0]!.id);
  };

  return (
    <Dialog
      wide
      title={kind === 'install' ? m.installTitle : m.updateTitle}
      confirm={{
        label: m[kind](agreed.length),
        disabled: agreed.length === 0 || job.busy !== undefined,
        run: apply,
      }}
    >
      {job.busy && <Busy text={job.busy} />}
      <FailureNotice note={job.failure} />
      {reviews && (
        <p className="muted">
          {reviews.length === 0 ? m.nothingInstalled : `${m.nothingWritten} ${m.scanLimits}`}
        </p>
      )}
      {sorted.length > 0 && (
        <div className="card">
          {sorted.slice(0, shown).map((review, index) => (
            <ReviewCard
              key={`${review.id} ${review.path}`}
              job={job.id}
              review={review}
              showsDiff={index === 0}
              agreed={(question) => answers.has(`${question} ${review.id}`)}
              onAgree={(question, yes) => setAnswers(toggled(answers, `${question} ${review.id}`, yes))}
              onRename={onRename && ((name) => onRename(review, name))}
            />
          ))}
        </div>
      )}
      {sorted.length > shown && <Button onClick={() => setShown(shown + PAGE)}>{m.showMore}</Button>}
    </Dialog>
  );
}

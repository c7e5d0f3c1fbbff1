import { useEffect, useState } from 'react';
import type { Progress } from '../../src/contract/library';
import { PROGRESS } from '../../src/contract/messages/reviews';
import { noteOf, type Note } from '../../src/contract/notes';
import { call, listen } from '../bridge';
import { useLanguage } from '../state/words';

export interface JobState {
  id: string;
  /** What it is doing, while it is. */
  busy?: string;
  failure?: Note;
  run: (work: () => Promise<void>) => Promise<void>;
}

/** An install or update that lasts as long as its dialog: closing the dialog cancels it. */
export function useJob(): JobState {
  const language = useLanguage();
  const [id] = useState(() => crypto.randomUUID());
  const [progress, setProgress] = useState<Progress>();
  const [failure, setFailure] = useState<Note>();
  useEffect(() => {
    const stop = listen('progress', (next) => setProgress((last) => last && next));
    return () => {
      stop();
      void call('job.cancel', { job: id });
    };
  }, [id]);
  const run: JobState['run'] = async (work) => {
    setFailure(undefined);
    setProgress({ step: 'fetching', done: 0 });
    await work().catch((error: unknown) => setFailure(noteOf(error)));
    setProgress(undefined);
  };
  return { id, busy: progress && PROGRESS[language](progress), failure, run };
}

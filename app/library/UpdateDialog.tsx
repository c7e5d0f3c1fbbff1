import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import type { Review } from '../../src/contract/library';
import { call } from '../bridge';
import { ReviewDialog } from './ReviewDialog';
import { useJob } from './use-job';

export default function UpdateDialog({ ids }: { ids?: string[] }): ReactNode {
  const job = useJob();
  const [reviews, setReviews] = useState<Review[]>();
  const check = useEffectEvent(() =>
    job.run(async () => setReviews(await call('update.review', { job: job.id, ids }))),
  );
  useEffect(() => void check(), []);
  return <ReviewDialog kind="update" job={job} reviews={reviews} />;
}

import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { logChange, newChangeId } from '../../changes/log';
import { rescue } from '../../changes/place-step';
import { firstJournalFile } from '../../changes/places';
import { fillSlot, isInTrash } from '../../changes/trash';
import { manifestStep } from '../../library/manifest';
import type { Host } from '../../system/host';
import { abbreviate } from '../../system/paths';
import { isPresent } from '../../system/read';
import { readRecord } from '../../system/records';
import { erase, removeIfEmpty, rename, writeAtomically } from '../../system/write';

/** A change that version 0.1.0 left unfinished. Once its new content was ready, that version only went forward. */

const stepSchema = z.object({
  destination: z.string(),
  work: z.string(),
  replaces: z.boolean(),
  trash: z.optional(z.string()),
  installed: z.optional(z.unknown()),
});

const journalSchema = z.object({
  version: z.literal(1),
  action: z.string(),
  detail: z.optional(z.string()),
  ready: z.boolean(),
  steps: z.array(stepSchema),
});

type FirstStep = z.infer<typeof stepSchema>;

function swapForward(host: Host, { destination, work, replaces, trash }: FirstStep): void {
  const incoming = `${work}.new`;
  const outgoing = `${work}.old`;
  const isKept = trash !== undefined && isInTrash(host, trash);
  const isPending = replaces ? isPresent(incoming) : trash !== undefined && !isPresent(outgoing) && !isKept;
  if (isPending && isPresent(destination)) {
    if (trash === undefined || isPresent(outgoing)) rescue(host, destination);
    else rename(destination, outgoing);
  }
  if (isPending && replaces) rename(incoming, destination);
  if (trash !== undefined && !isKept && isPresent(outgoing)) fillSlot(host, trash, outgoing, destination);
  erase(outgoing);
}

export function finishFirstJournal(host: Host): void {
  const journal = readRecord(firstJournalFile(host), journalSchema);
  if (!journal) return;
  const { action, detail, ready, steps } = journal;
  if (ready) {
    for (const step of steps) swapForward(host, step);
    const manifest = manifestStep(
      host,
      new Map(steps.map(({ destination, installed }) => [destination, installed])),
    );
    if (manifest?.after) writeAtomically(manifest.path, manifest.after);
    logChange(host, {
      version: 1,
      id: newChangeId(),
      time: host.now().toISOString(),
      via: host.via,
      action,
      detail,
      subjects: steps.map(({ destination }) => abbreviate(destination, host.userHome)),
      trash: steps.flatMap(({ trash }) => trash ?? []),
    });
  }
  fs.rmSync(firstJournalFile(host));
  for (const { work } of steps) {
    erase(`${work}.new`);
    removeIfEmpty(path.dirname(work));
  }
  removeIfEmpty(path.join(host.home, 'library.lock'));
}

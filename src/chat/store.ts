import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import type { ConversationSummary, Turn } from '../contract/chat';
import { SKILL_FILE } from '../contract/layout';
import type { Host } from '../system/host';
import { appendRecord, readLines } from '../system/lines';
import { compareText } from '../system/paths';
import { isFolder, isPresent } from '../system/read';
import { readRecord, recordText } from '../system/records';
import { dig } from '../system/values';
import { writeAtomically } from '../system/write';

const HEADER_FILE = 'conversation.json';
const TURNS_FILE = 'turns.jsonl';

const headerSchema = z.object({
  version: z.literal(1),
  title: z.string(),
  workspace: z.nullable(z.string()),
});
export type Header = z.infer<typeof headerSchema>;

const isTurn = (record: unknown): record is Turn =>
  Number.isInteger(dig(record, 'index')) && Array.isArray(dig(record, 'steps'));

/** A turn that no longer runs waits for nothing. */
export function settled(turn: Turn): Turn {
  const steps = turn.steps.map((step) =>
    'text' in step || step.output !== undefined
      ? step
      : { ...step, state: 'failed' as const, approval: undefined },
  );
  return { ...turn, steps, status: turn.status === 'running' ? 'stopped' : turn.status };
}

/** A later record of a turn replaces the earlier. */
function turnsIn(folder: string): Turn[] {
  const records = readLines(path.join(folder, TURNS_FILE))
    .map(({ record }) => record)
    .filter(isTurn);
  return [...new Map(records.map((turn) => [turn.index, turn])).values()].map(settled);
}

/** A folder a conversation. Turns are only ever appended, so a crash cannot harm an earlier one. */
export class ConversationStore {
  constructor(private readonly host: Host) {}

  place(...names: string[]): string {
    return path.join(this.host.home, 'chats', ...names);
  }

  header(id: string): Header | undefined {
    return readRecord(this.place(id, HEADER_FILE), headerSchema);
  }

  saveHeader(id: string, header: Header): void {
    fs.mkdirSync(this.place(), { recursive: true, mode: 0o700 });
    writeAtomically(this.place(id, HEADER_FILE), recordText(header));
  }

  /** Newest first. A damaged one is listed by its id, and says what is wrong when it is opened. */
  list(): ConversationSummary[] {
    const summaryOf = (id: string): ConversationSummary[] => {
      const updated = fs.statSync(this.place(id, TURNS_FILE), { throwIfNoEntry: false })?.mtime.toISOString();
      if (!updated) return [];
      try {
        const { title = id, workspace = null } = this.header(id) ?? {};
        return [{ id, title, workspace, updated }];
      } catch {
        return [{ id, title: id, workspace: null, updated }];
      }
    };
    const ids = isFolder(this.place())
      ? fs.readdirSync(this.place()).filter((id) => z.uuid().safeParse(id).success)
      : [];
    return ids.flatMap(summaryOf).sort((a, b) => compareText(b.updated, a.updated));
  }

  turns(id: string): Turn[] {
    this.header(id);
    return turnsIn(this.place(id));
  }

  saveTurn(id: string, turn: Turn): void {
    appendRecord(this.place(id, TURNS_FILE), turn);
  }
}

export const isConversation = (folder: string): boolean =>
  isPresent(path.join(folder, TURNS_FILE)) && !isPresent(path.join(folder, SKILL_FILE));

/** Undefined if it cannot be read. */
export function titleIn(folder: string): string | undefined {
  try {
    return readRecord(path.join(folder, HEADER_FILE), headerSchema)?.title;
  } catch {
    return undefined;
  }
}

/** What was said in a conversation, as Markdown. */
export const transcriptIn = (folder: string): string =>
  turnsIn(folder)
    .flatMap(({ message, steps }) => [
      message.replace(/^/gm, '> '),
      ...steps.flatMap((step) => ('text' in step ? [step.text] : [])),
    ])
    .join('\n\n') + '\n';

import { createInterface } from 'node:readline/promises';
import { Failure } from '../contract/notes';
import type { Context } from './context';

export const canAsk = (): boolean => process.stdin.isTTY && process.stderr.isTTY;

export async function ask(question: string): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  try {
    return (await terminal.question(question)).trim();
  } finally {
    terminal.close();
  }
}

export const agrees = async (question: string): Promise<boolean> =>
  /^y(?:es)?$/i.test(await ask(`${question} [y/N] `));

/** Returns only if the user agrees. Without a terminal nothing prompts: it takes -y. */
export async function confirm({ flags }: Context, question: string): Promise<void> {
  if (flags.yes) return;
  if (!canAsk()) throw new Failure({ code: 'needs-yes' });
  if (!(await agrees(question))) throw new Failure({ code: 'cancelled' });
}

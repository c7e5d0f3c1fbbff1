import * as z from 'zod';
import { offerOf } from '../catalog/availability';
import type { Core } from '../catalog/core';
import { explain } from '../catalog/why';
import type { Proposal } from '../contract/chat';
import { say, sayInFull } from '../contract/notes';
import { escapeLine } from '../prompt/escape';
import { defineTool, offset, pageOf, SKILL_TOOLS, type SkillAccess, type Tool } from '../prompt/tools';
import { RESOURCE_LIMIT, resolveInside } from '../skill/resources';
import { readText } from '../system/read';
import { runCommand, shellOf, TIME_LIMIT_MS, withoutKeys } from './command';
import { manage } from './manage';

export interface ChatAccess extends SkillAccess {
  core: Core;
  signal: AbortSignal;
  /** Every API key that the app holds. */
  keys: string[];
  /** Returns once the user has approved, and throws if they do not. */
  approve: (proposal: Proposal) => Promise<void>;
}

const diagnose = defineTool(
  'skill_diagnose',
  'Explains why a skill does or does not load, and what the user can do about it. Changes nothing.',
  { subject: z.string().describe("A skill's name, or the path of its folder or file") },
  ({ subject }, { core: { host }, catalog }: ChatAccess) => {
    const { id, steps, diagnostics, action } = explain(
      host,
      catalog(),
      subject,
      catalog().view.workspace ?? host.userHome,
    );
    const lines = [
      ...steps.map(({ step, ok, note }) => `${ok ? 'OK' : 'FAILS'} ${step}: ${say(note)}`),
      // They quote the file, and the model may not read just any file that it can name.
      ...(id === undefined ? [] : diagnostics)
        .slice(0, 20)
        .map((diagnostic) => `Line ${diagnostic.line ?? 1}: ${sayInFull(diagnostic)}`),
      `What to do: ${sayInFull(action)}`,
    ];
    return { text: lines.map(escapeLine).join('\n') };
  },
);

const readFile = (workspace: string): Tool<ChatAccess> =>
  defineTool(
    'read_file',
    'Reads a text file inside the workspace.',
    { path: z.string().describe('Relative to the workspace'), offset },
    (input) => ({
      text: pageOf(readText(resolveInside(workspace, input.path), RESOURCE_LIMIT), input.offset),
    }),
  );

const run = (shell: string, folder: string): Tool<ChatAccess> =>
  defineTool(
    'run_command',
    `Runs a command with ${shell} in ${folder}, once the user has approved it. It has no input and ${TIME_LIMIT_MS / 1000} seconds; background jobs end with it.`,
    { command: z.string() },
    async ({ command }, { core: { host }, approve, keys, signal }: ChatAccess) => {
      await approve({ command, folder });
      return { text: await runCommand(host, { command, folder, env: withoutKeys(host.env, keys), signal }) };
    },
  );

/** The tools on offer follow from the settings and the workspace alone. Nothing in a skill adds to them. */
export function chatTools({
  core: { host },
  catalog,
}: Pick<ChatAccess, 'core' | 'catalog'>): Tool<ChatAccess>[] {
  const { settings, view } = catalog();
  const folder = view.workspace ?? host.userHome;
  const offered = offerOf(host, settings, view).tools ?? [];
  return [...SKILL_TOOLS, diagnose, manage, readFile(folder), run(shellOf(host), folder)].filter(({ name }) =>
    offered.includes(name),
  );
}

import type { Core } from '../core/core';
import type { View } from '../catalog/types';
import type { Action } from '../contract/activity';
import type { SwitchPlan } from '../contract/agents';
import { Failure, sayInEach } from '../contract/notes';
import { recordChange } from '../changes/log';
import { replaceFile } from '../changes/trash';
import type { Host } from '../system/host';
import { abbreviate } from '../system/paths';
import { readTextIfPresent } from '../system/read';
import { withLock } from '../system/write';
import { writeLedger } from './ledger';
import { addLinks, removeLinks } from './links';
import { planAgentSwitch, type AgentRequest } from './plan';
import type { SettingsFiles } from './settings-files';
import { verdictOn } from './status';

export const withAgentsLock = <T>(host: Host, work: () => T): Promise<T> =>
  withLock(host.home, 'agents', work);

/** Writes staged edits, each with a backup in the trash. */
export function writeStaged(host: Host, files: SettingsFiles, action: Action, detail?: string): void {
  for (const { path: file, saved, text } of files.staged) {
    // The agent knows nothing of our lock, and may have written meanwhile.
    if (readTextIfPresent(file) !== saved) throw new Failure({ code: 'changed-on-disk', path: file });
    recordChange(host, {
      action,
      subjects: [abbreviate(file, host.userHome)],
      detail,
      trash: replaceFile(host, file, text, action),
    });
  }
}

/** Plans again under the lock, carries the plan out, and reads the result back from disk. */
export function applyAgentSwitch(core: Core, view: View, request: AgentRequest): Promise<SwitchPlan> {
  const { host } = core;
  const { agent } = request;
  return withAgentsLock(host, () => {
    const { changes, notes, refusals, files, link, unlink, ledgerChanged } = planAgentSwitch(
      core,
      core.catalog(view),
      request,
    );
    const asked = changes.filter(({ alongside }) => !alongside);
    try {
      if (ledgerChanged) {
        // The ledger comes first, so that no crash leaves a link that nobody owns.
        const ledger = files.ledger();
        for (const { path, target } of link) ledger.links[path] = target;
        writeLedger(host, ledger);
        writeStaged(
          host,
          files,
          'agent-settings',
          asked
            .slice(0, 20)
            .map(({ name, on }) => `${name} ${on ? 'on' : 'off'}`)
            .join(', '),
        );
        addLinks(host, link);
        removeLinks(host, unlink);
        for (const { path } of unlink) delete ledger.links[path];
        if (unlink.length > 0) writeLedger(host, ledger);
      }
    } finally {
      core.diskChanged(link.length + unlink.length > 0 ? undefined : []);
    }
    const catalog = core.catalog(view);
    const failed = asked.filter(({ id, name, on }) => {
      const { state, reason } = verdictOn(core, catalog, id, agent);
      if ((state === 'on') !== on)
        refusals.push({ code: 'agent-refuses', agent, name, reason: sayInEach(reason) });
      return (state === 'on') !== on;
    });
    return { changes: changes.filter((change) => !failed.includes(change)), notes, refusals };
  });
}

/** The request that takes back what a plan did to one agent. */
export const opposite = (
  agent: AgentRequest['agent'],
  { changes }: Pick<SwitchPlan, 'changes'>,
): AgentRequest => ({
  agent,
  undoes: true,
  wishes: new Map(changes.filter(({ target }) => target === agent).map(({ id, on }) => [id, !on])),
});

import path from 'node:path';
import * as z from 'zod/mini';
import type { Host } from '../system/host';
import { readRecord, recordText } from '../system/records';
import { writeAtomically } from '../system/write';

const ledgerSchema = z.object({
  version: z.literal(1),
  /** Each link that Skillcase made, and its target. No other link is ever removed. */
  links: z.record(z.string(), z.string()),
  /** By agent, skills switched off that it has no entry for, since it cannot see them. The MCP server obeys it. */
  withheld: z.record(z.string(), z.array(z.string())),
  /** By settings file, what Skillcase's entries displaced. */
  displaced: z.record(z.string(), z.record(z.string(), z.nullable(z.string()))),
});

export type Ledger = z.infer<typeof ledgerSchema>;

export const ledgerFile = (host: Host): string => path.join(host.home, 'agents.json');

export const readLedger = (host: Host): Ledger =>
  readRecord(ledgerFile(host), ledgerSchema) ?? { version: 1, links: {}, withheld: {}, displaced: {} };

export const writeLedger = (host: Host, ledger: Ledger): void =>
  writeAtomically(ledgerFile(host), recordText(ledger), 0o600);

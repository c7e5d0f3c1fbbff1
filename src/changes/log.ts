import path from 'node:path';
import { ACTIONS, type AuditEntry, type Change } from '../contract/activity';
import type { Host } from '../system/host';
import { appendRecord, readRecords } from '../system/lines';
import { dig } from '../system/values';

const auditFile = (host: Host): string => path.join(host.home, 'audit.jsonl');

export function recordChange(host: Host, change: Change): void {
  const entry: AuditEntry = { version: 1, time: host.now().toISOString(), via: host.via, ...change };
  appendRecord(auditFile(host), entry);
}

const isEntry = (record: unknown): record is AuditEntry =>
  Object.hasOwn(ACTIONS, String(dig(record, 'action'))) && Array.isArray(dig(record, 'subjects'));

/** The latest changes, newest first. */
export const readAudit = (host: Host, limit: number): AuditEntry[] =>
  readRecords(auditFile(host), limit).filter(isEntry).reverse();

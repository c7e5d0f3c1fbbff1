import fs from 'node:fs';
import path from 'node:path';
import { ACTIONS, type AuditEntry, type Change } from '../contract/activity';
import type { Host } from '../system/host';
import { dig } from '../system/values';

const auditFile = (host: Host): string => path.join(host.home, 'audit.jsonl');

export function recordChange(host: Host, change: Change): void {
  const entry: AuditEntry = { version: 1, time: host.now().toISOString(), via: host.via, ...change };
  fs.mkdirSync(host.home, { recursive: true });
  const descriptor = fs.openSync(auditFile(host), 'a+');
  try {
    // A crash can leave half a line, which must not swallow this one.
    const last = Buffer.from('\n');
    fs.readSync(descriptor, last, 0, 1, Math.max(0, fs.fstatSync(descriptor).size - 1));
    fs.appendFileSync(descriptor, `${last.toString() === '\n' ? '' : '\n'}${JSON.stringify(entry)}\n`);
  } finally {
    fs.closeSync(descriptor);
  }
}

function parseEntry(line: string): AuditEntry[] {
  try {
    const entry: unknown = JSON.parse(line);
    const isKnown =
      Object.hasOwn(ACTIONS, String(dig(entry, 'action'))) && Array.isArray(dig(entry, 'subjects'));
    return isKnown ? [entry as AuditEntry] : [];
  } catch {
    return [];
  }
}

/** The latest changes, newest first. */
export function readAudit(host: Host, limit: number): AuditEntry[] {
  if (!fs.existsSync(auditFile(host))) return [];
  const lines = fs.readFileSync(auditFile(host), 'utf8').trimEnd().split('\n');
  return lines.slice(-limit).flatMap(parseEntry).reverse();
}

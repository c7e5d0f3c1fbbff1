import fs from 'node:fs';
import path from 'node:path';
import { recordChange } from '../changes/log';
import type { Host } from '../system/host';
import { abbreviate } from '../system/paths';
import { isLink } from '../system/read';
import type { Ledger } from './ledger';

export interface Link {
  path: string;
  target: string;
}

/** It is in the ledger, and is still the link that was made. */
export const isOwnLink = (ledger: Ledger, link: string): boolean =>
  Object.hasOwn(ledger.links, link) &&
  isLink(link) &&
  path.resolve(fs.readlinkSync(link)) === ledger.links[link];

const record = (host: Host, action: 'link' | 'unlink', links: Link[]): void => {
  if (links.length > 0)
    recordChange(host, { action, subjects: links.map((link) => abbreviate(link.path, host.userHome)) });
};

export function addLinks(host: Host, links: Link[]): void {
  for (const link of links) {
    fs.mkdirSync(path.dirname(link.path), { recursive: true });
    // A junction needs no privilege on Windows; elsewhere the type is ignored.
    fs.symlinkSync(link.target, link.path, 'junction');
  }
  record(host, 'link', links);
}

export function removeLinks(host: Host, links: Link[]): void {
  for (const link of links) fs.unlinkSync(link.path);
  record(host, 'unlink', links);
}

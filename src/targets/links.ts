import fs from 'node:fs';
import path from 'node:path';
import { placeStep, type PlaceStep } from '../changes/plan';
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

export const linkStep = ({ path: link, target }: Link): PlaceStep =>
  placeStep(link, { puts: { kind: 'link', target }, skill: target });

/** The record of the change says where it led, so it need not lie in the trash. */
export const unlinkStep = ({ path: link, target }: Link): PlaceStep =>
  placeStep(link, { discards: true, skill: target });

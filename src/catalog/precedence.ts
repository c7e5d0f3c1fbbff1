import type { Enablement } from './enablement';

export interface Contender {
  switch: Enablement['switch'];
  trusted: boolean;
  preferred: boolean;
}

/**
 * Which of the usable copies of one name wins, given earliest first. A copy that the user never chose does
 * not displace one that they did, and an untrusted copy wins only if it is switched on.
 */
export function winnerAmong<T extends Contender>(copies: T[]): T | undefined {
  return (
    copies.find((copy) => copy.preferred) ??
    copies.find((copy) => copy.switch === 'on' || (copy.switch === 'off' && copy.trusted)) ??
    copies.find((copy) => copy.trusted) ??
    copies[0]
  );
}

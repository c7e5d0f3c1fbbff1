import { randomUUID } from 'node:crypto';
import { Failure } from '../contract/notes';

const KEPT = 100;

/** Things that stay in the main process while the window holds only a token for them. */
export class Handles<T> {
  private readonly held = new Map<string, T>();

  hold(value: T, token: string = randomUUID()): string {
    this.held.set(token, value);
    for (const oldest of this.held.keys()) {
      if (this.held.size <= KEPT) break;
      this.held.delete(oldest);
    }
    return token;
  }

  /** A token that is taken is spent. */
  take(token: string): T {
    const value = this.held.get(token);
    if (value === undefined) throw new Failure({ code: 'expired' });
    this.held.delete(token);
    return value;
  }
}

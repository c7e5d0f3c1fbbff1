import path from 'node:path';
import which from 'which';
import type { Host } from './host';

export const findProgram = ({ env }: Host, name: string): string | null =>
  which.sync(name, { nothrow: true, path: env.PATH ?? env.Path ?? path.delimiter, pathExt: env.PATHEXT });

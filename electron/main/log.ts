import fs from 'node:fs';
import path from 'node:path';
import { MIB } from '../../src/system/read';
import { stackOf } from '../link';

let file: string | undefined;

export const logFile = (): string | undefined => file;

export function log(text: string): void {
  if (file) fs.appendFile(file, `${new Date().toISOString()} ${text.slice(0, 10_000)}\n`, () => undefined);
}

export function startLog(home: string): void {
  file = path.join(home, 'app', 'skillcase.log');
  if ((fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0) > MIB) fs.renameSync(file, `${file}.old`);
  log(`Skillcase ${APP_VERSION}, Electron ${process.versions.electron}, ${process.platform} ${process.arch}`);
  process.on('uncaughtException', (error) => log(stackOf(error)));
}

// Runs electron-builder on the runtime that with-electron.ts found. Its arguments are passed on.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import which from 'which';

const runtime = process.env.ELECTRON_OVERRIDE_DIST_PATH ?? '';
const version = fs.readFileSync(path.join(runtime, 'version'), 'utf8').trim().replace(/^v/, '');
// Without it, electron-builder downloads a 7-Zip of its own.
const sevenZip = which.sync('7zz', { nothrow: true });

const { status } = spawnSync(
  process.execPath,
  [
    path.resolve('node_modules/electron-builder/cli.js'),
    `-c.electronDist=${runtime}`,
    `-c.electronVersion=${version}`,
    ...process.argv.slice(2),
  ],
  { stdio: 'inherit', env: { ...(sevenZip && { ELECTRON_BUILDER_7ZIP_PATH: sevenZip }), ...process.env } },
);
process.exit(status ?? 1);

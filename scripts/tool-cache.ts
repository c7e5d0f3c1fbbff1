import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const DEVELOPMENT_CACHE = path.join(
  process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), '.cache'),
  'skillcase-dev',
);

/** Installs pinned npm packages outside the project, once, and returns the folder of their programs. */
export function installTools(packages: string[]): string {
  const folder = path.join(DEVELOPMENT_CACHE, `tools-${hash('sha1', packages.join()).slice(0, 8)}`);
  const stamp = path.join(folder, 'installed');
  if (!fs.existsSync(stamp)) {
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(path.join(folder, 'package.json'), '{"private": true}');
    execFileSync('npm', ['install', '--no-audit', '--no-fund', '--loglevel=error', ...packages], {
      cwd: folder,
      stdio: ['ignore', 2, 2],
    });
    fs.writeFileSync(stamp, packages.join('\n'));
  }
  return path.join(folder, 'node_modules', '.bin');
}

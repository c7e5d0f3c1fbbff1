import path from 'node:path';
import { parseArgs } from 'node:util';
import type { Env, HomeFlags } from '../../src/system/host';
import { realOrSame } from '../../src/system/paths';
import { asString } from '../../src/system/values';

/** The flags that the app shares with the command line. The rest are Chromium's. */
export function readFlags(argv: string[]): { flags: HomeFlags; launchedIn?: string } {
  const { values } = parseArgs({
    args: argv.slice(1),
    strict: false,
    options: {
      home: { type: 'string' },
      profile: { type: 'string' },
      workspace: { type: 'string', short: 'w' },
    },
  });
  const workspace = asString(values.workspace);
  return {
    flags: { home: asString(values.home), profile: asString(values.profile) },
    launchedIn: workspace && realOrSame(path.resolve(workspace)),
  };
}

/** An app started from a dock lacks what the login shell sets, such as PATH and CLAUDE_CONFIG_DIR. */
export async function loginEnvironment(): Promise<Env> {
  return { ...process.env, ...(process.env.TERM ? {} : (await import('shell-env')).shellEnvSync()) };
}

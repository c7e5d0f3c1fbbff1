import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { attach, windowEnv } from '../e2e/launch';
import { PROJECT, type Sandbox } from '../test/support/sandbox';
import { median, ratio, repeated, type Column } from './measure';

const ROUNDS = 7;
const UNDISTURBED_MS = 2000;

/** From starting the process to a performance entry of the page. Nothing is attached until it is over. */
async function launchTime(box: Sandbox, app: string, entry: string): Promise<number> {
  const start = Date.now();
  const child = spawn(process.env.ELECTRON_EXEC_PATH!, [app, '--remote-debugging-port=0'], {
    env: windowEnv(box),
  });
  const { page } = await attach(child, () => delay(UNDISTURBED_MS));
  const reached = await page.waitForFunction(
    (name) =>
      performance.getEntriesByName(name).map(({ startTime }) => performance.timeOrigin + startTime)[0],
    entry,
  );
  const elapsed = (await reached.jsonValue())! - start;
  child.kill();
  await once(child, 'exit');
  return elapsed;
}

export async function benchLaunch(box: Sandbox): Promise<Column> {
  const rounds = await repeated(ROUNDS + 1, async () => [
    await launchTime(box, path.join(import.meta.dirname, 'empty-window'), 'first-contentful-paint'),
    await launchTime(box, PROJECT, 'skills-listed'),
  ]);
  const [empty = 0, own = 0] = [0, 1].map((side) => median(rounds.slice(1).map((round) => round[side]!)));
  return { 'An empty Electron window': empty, 'Skillcase, to a usable list': own, Ratio: ratio(own, empty) };
}

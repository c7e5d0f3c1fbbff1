import { call } from '../bridge';

export interface Choice {
  label: string;
  run: () => unknown;
}

/** Shows the choices as a native context menu. */
export async function popUp(choices: Choice[]): Promise<void> {
  const index = await call('menu.popup', { labels: choices.map(({ label }) => label) });
  if (index !== null) choices[index]?.run();
}

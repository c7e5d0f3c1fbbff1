import type { Answer, Bridge, CallName, Events, Input, Output } from '../src/contract/ipc';
import { Failure } from '../src/contract/notes';

declare global {
  interface Window {
    skillcase: Bridge;
  }
}

/** Throws a `Failure` if the main process answers with one. */
export async function call<Name extends CallName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
  const answer = JSON.parse(await window.skillcase.call(name, input)) as Answer<Output<Name>>;
  if (!answer.ok) throw new Failure(answer.note);
  return answer.value;
}

export const listen = <Name extends keyof Events>(
  name: Name,
  listener: (payload: Events[Name]) => void,
): (() => void) => window.skillcase.listen(name, (json) => listener(JSON.parse(json) as Events[Name]));

export const pathOfDropped = (file: File): string => window.skillcase.pathOfDropped(file);

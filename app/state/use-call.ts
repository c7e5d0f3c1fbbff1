import { useEffect, useState } from 'react';
import type { CallName, Input, Output } from '../../src/contract/ipc';
import { noteOf, type Note } from '../../src/contract/notes';
import { call } from '../bridge';

export interface Called<T> {
  /** The last answer, kept while the next is on its way so that nothing flickers. */
  value?: T;
  failure?: Note;
  /** It answers the present input, not an earlier one. */
  isCurrent?: boolean;
}

const NOTHING = {};

/** Makes a call again whenever its input or `revision` changes. A null input makes none. */
export function useCall<Name extends CallName>(
  name: Name,
  input: Input<Name> | null,
  revision?: string | number,
): Called<Output<Name>> {
  const [called, setCalled] = useState<Called<Output<Name>> & { json?: string }>(NOTHING);
  const json = JSON.stringify(input);
  useEffect(() => {
    const current = JSON.parse(json) as Input<Name> | null;
    let isLatest = true;
    const answer =
      current === null ? Promise.resolve(NOTHING) : call(name, current).then((value) => ({ value }));
    void answer
      .catch((error: unknown) => ({ failure: noteOf(error) }))
      .then((result) => isLatest && setCalled({ ...result, json }));
    return () => {
      isLatest = false;
    };
  }, [name, json, revision]);
  return input === null ? NOTHING : { ...called, isCurrent: called.json === json };
}

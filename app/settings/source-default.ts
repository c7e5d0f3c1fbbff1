import { sourceName, type Source } from '../../src/contract/sources';
import { call } from '../bridge';
import { perform } from '../state/toasts';
import { currentLanguage, words } from '../state/words';
import { messages } from './messages';

export function setSourceDefault(source: Source, on: boolean): void {
  void perform(
    call('sources.setDefault', { source, on }),
    words(messages).sourceChanged(sourceName(source, currentLanguage()), on),
  );
}

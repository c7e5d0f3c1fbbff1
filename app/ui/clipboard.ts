import { call } from '../bridge';
import { announce } from '../state/toasts';
import { words } from '../state/words';
import { messages } from './messages';

export function copyText(text: string): void {
  void call('clipboard.write', { text }).then(() => announce(words(messages).copied));
}

/**
 * A slash starts a command at the start of a word, or straight after Chinese or Japanese text, which has no
 * spaces. The word must hold no earlier slash, so paths and addresses never do.
 */
const SLASH = String.raw`(?<=^|[\s(（，。：；！？\uFFFC]|(?:^|\s)[^\s/]{0,200}[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}ー])[/／]`;

/** Under a Chinese IME the slash key gives `、`, which anywhere but at the start is a comma. */
const TRIGGER = `(?:${SLASH}|^、)`;

/** The command being typed at the end of a text. */
export const TYPING_COMMAND = new RegExp(String.raw`${TRIGGER}([^\s/\uFFFC]{0,80})$`, 'u');

/** Every command that is typed in full. */
export const TYPED_COMMANDS = new RegExp(
  String.raw`${TRIGGER}([^\s/，。；！？）]{1,256})(?=$|[\s，。；！？）])`,
  'gu',
);

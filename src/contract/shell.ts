/** One word of a command that people may paste. A folder's name is untrusted, so it is quoted unless plain. */
export function shellWord(text: string): string {
  const [, home = '', rest = ''] = /^(~\/)?(.*)$/s.exec(text) ?? [];
  return /^[\p{L}\p{N}_./:@+-]+$/u.test(rest) ? text : `${home}'${rest.replaceAll("'", `'\\''`)}'`;
}

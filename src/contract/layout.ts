export const SKILL_FILE = 'SKILL.md';

/** A skill's own material. Skills are not looked for in these, and managed edits stay in them. */
export const RESOURCE_FOLDERS = ['references', 'templates', 'scripts', 'assets'];

/** Whether the editor and the model may write this file of a skill. */
export function isManagedPath(file: string): boolean {
  const [top = '', ...rest] = file.split('/');
  return (
    file === SKILL_FILE ||
    (RESOURCE_FOLDERS.includes(top) &&
      rest.length > 0 &&
      rest.every((name) => !/^\.{0,2}$|^\.git$|[\\:\p{Cc}]/iu.test(name)))
  );
}

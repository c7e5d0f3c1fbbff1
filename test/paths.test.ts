import { posix, win32 } from 'node:path';
import { expect, test } from 'vitest';
import { abbreviate, expandHome, isWithin, lineage } from '../src/system/paths';

test.for([
  [win32, 'C:\\Users\\Me', 'C:\\Users\\Me\\.claude\\skills\\pdf', '~/.claude/skills/pdf'],
  [win32, 'C:\\Users\\Me', 'c:\\users\\me\\skills', '~/skills'],
  [win32, 'C:\\Users\\Me', 'C:\\Users\\Meg\\skills', 'C:/Users/Meg/skills'],
  [win32, 'C:\\Users\\Me', '\\\\server\\share\\tea', '//server/share/tea'],
  [posix, '/home/me', '/home/me/a\\b', '~/a\\b'],
  [posix, '/home/me', '/home/Me/tea', '/home/Me/tea'],
  [posix, '/', '/tea', '/tea'],
] as const)('an id leads back to its path (%#)', ([paths, home, file, id]) => {
  expect(abbreviate(file, home, paths)).toBe(id);
  expect(paths.relative(paths.resolve(expandHome(id, home, paths)), file)).toBe('');
});

test('containment goes by whole names, on either kind of path', () => {
  expect(isWithin('C:\\', 'c:\\tea', win32)).toBe(true);
  expect(isWithin('C:\\tea', 'D:\\tea\\x', win32)).toBe(false);
  expect(isWithin('/tea', '/teapot', posix)).toBe(false);
  expect(expandHome('~\\skills', 'C:\\Users\\Me', win32)).toBe('C:\\Users\\Me\\skills');
  expect(expandHome('~other/skills', '/home/me', posix)).toBe('~other/skills');
  expect(lineage('C:\\a\\b', win32)).toEqual(['C:\\a\\b', 'C:\\a', 'C:\\']);
});

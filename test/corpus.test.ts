import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { isError } from '../src/contract/notes';
import { fixSkill } from '../src/skill/fix';
import { parseSkill, readSkill } from '../src/skill/parse';
import { CORPUS, unpackCorpus } from './support/corpus';
import { codes } from './support/fixtures';
import { Sandbox } from './support/sandbox';

// Runs when SKILLCASE_CORPUS names an archive of real skills, with what PyYAML reads from each.
describe.runIf(CORPUS)('real skills', () => {
  let skills: { file: { path: string; kind: 'folder' }; name: string; description: string; yaml: string }[];
  test.beforeAll(() => {
    const box = new Sandbox();
    const root = unpackCorpus(box);
    skills = Object.entries<any>(JSON.parse(fs.readFileSync(path.join(root, 'expected.json'), 'utf8'))).map(
      ([file, expected]) => ({
        file: { path: path.join(root, file), kind: 'folder' },
        ...expected,
      }),
    );
    return () => box.remove();
  });
  const having = (yaml: string) => {
    const some = skills.filter((skill) => skill.yaml === yaml);
    expect(some.length).toBeGreaterThan(0);
    return some;
  };

  test('valid files read as PyYAML reads them', () => {
    for (const { file, name, description } of having('valid')) {
      const { head } = readSkill(file);
      expect(head.diagnostics?.filter(isError) ?? [], file.path).toEqual([]);
      if (name !== null) expect([head.name, head.description], file.path).toEqual([name, description]);
    }
  });

  test('invalid YAML loads with the text on its line, and a fix keeps it', () => {
    for (const { file } of having('invalid')) {
      const { head, text } = readSkill(file);
      const typed = (key: string) => new RegExp(`^${key}: (.*)`, 'm').exec(text!)![1]!.trim();
      expect([head.name, head.description], file.path).toEqual([typed('name'), typed('description')]);
      const fixed = parseSkill(fixSkill(text!, file), file).head;
      expect(fixed.description).toBe(head.description);
      expect(codes(fixed.diagnostics)).not.toContain('value-needs-quotes');
    }
  });

  test('files without frontmatter load by fallback', () => {
    for (const { file } of having('absent')) {
      const { head, text } = readSkill(file);
      expect(text).toContain(`# ${head.name}`);
      expect(head.description).not.toBe('');
      expect(codes(head.diagnostics)).toEqual(['no-frontmatter']);
    }
  });
});

import fs from 'node:fs';
import { expect, onTestFinished, vi } from 'vitest';
import { updateSharedFile } from '../src/system/shared-file';
import { test } from './support/fixtures';

// The clock moves with each look at it, so one of these ages has the wait end between any two looks.
test.for([0, 100, 200])(
  'a file that was emptied %i ms ago, and stays so, is edited',
  async (age, { box }) => {
    const file = box.write('config.toml', '');
    let now = fs.statSync(file).mtimeMs + age;
    const clock = vi.spyOn(Date, 'now').mockImplementation(() => (now += 100) - 100);
    onTestFinished(() => clock.mockRestore());
    await updateSharedFile({ path: file, staging: box.path('next'), isForeign: true }, () => 'a = 1\n');
    expect(box.read('config.toml')).toBe('a = 1\n');
  },
);

import { defineConfig, type TestProjectConfiguration } from 'vitest/config';
import { define, resolve } from './scripts/build-options';

const project = (name: string, include: string, testTimeout: number): TestProjectConfiguration => ({
  extends: true,
  test: { name, include: [include], testTimeout, hookTimeout: testTimeout },
});

export default defineConfig({
  define,
  resolve,
  test: {
    projects: [
      project('unit', 'test/*.test.ts', 60_000),
      project('agents', 'test/real-agents/*.test.ts', 600_000),
    ],
  },
});

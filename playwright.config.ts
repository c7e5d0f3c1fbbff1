import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  timeout: 90_000,
  expect: { timeout: 10_000 },
  // Windows share one display, its focus and its clipboard.
  workers: 1,
  forbidOnly: true,
  reporter: 'list',
});

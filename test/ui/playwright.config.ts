import { defineConfig } from '@playwright/test';

export default defineConfig({
  testMatch: '*.test.ts',
  outputDir: '../../test-results/ui',
  globalSetup: './support/setup.ts',
  workers: 1,
  // VS Code drops a click on an inline button while it redraws the row. The report names a retry.
  retries: process.env.CI ? 1 : 0,
  forbidOnly: Boolean(process.env.CI),
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: [['list'], ['json', { outputFile: '../../test-results/ui.json' }]],
});

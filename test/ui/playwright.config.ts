import { defineConfig } from '@playwright/test';

const journeys = 'journeys/*.test.ts';
/** These run `npm start`, which builds anew. */
const ship = 'ship*.test.ts';

const project = (name: string, files: object) => ({
  name,
  outputDir: `../../test-results/${name}`,
  ...files,
});

export default defineConfig({
  globalSetup: './support/setup.ts',
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  projects: [
    project('journeys', { testMatch: journeys }),
    project('ui', { testMatch: '*.test.ts', testIgnore: [journeys, ship] }),
    project('ship', { testMatch: ship }),
    project('manual', { testMatch: 'screenshots.ts', timeout: 400_000 }),
  ],
});

import { defineConfig } from 'vitest/config';

const tier = (name: string, folder: string, more = {}) => ({
  extends: true as const,
  test: { name, include: [`test/${folder}/**/*.test.ts`], ...more },
});

/** These tests race real processes. The summary names one that needed its second try. */
const retry = process.env.CI ? 1 : 0;

export default defineConfig({
  define: { DESKS_VERSION: '"0.0.0"' },
  test: {
    setupFiles: ['test/support/setup.ts'],
    testTimeout: 120_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 30_000, interval: 25 } },
    maxWorkers: 2,
    projects: [
      tier('unit', 'unit'),
      tier('office', 'office'),
      tier('contract', 'contract'),
      tier('live', 'live', { retry }),
      tier('package', 'package'),
      tier('live-oldest', 'live', { retry, env: { DESKS_TEST_CLAUDE: 'oldest' } }),
    ],
  },
});

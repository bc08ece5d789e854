import { defineConfig } from 'vitest/config';

const tier = (name: string, folder = name, more = {}) => ({
  extends: true as const,
  test: { name, include: [`test/${folder}/**/*.test.ts`], ...more },
});

export default defineConfig({
  define: { DESKS_VERSION: '"0.0.0"' },
  test: {
    setupFiles: ['test/support/setup.ts'],
    testTimeout: 120_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 30_000, interval: 25 } },
    projects: [
      // Loading the source anew for each file would take a third of these tiers' time.
      tier('unit', 'unit', { isolate: false }),
      tier('office', 'office', { isolate: false }),
      tier('contract'),
      tier('oldest', 'contract', { env: { DESKS_TEST_CLAUDE: 'oldest' } }),
      tier('upgrade'),
      tier('live'),
      tier('package'),
    ],
  },
});

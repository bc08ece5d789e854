import { defineConfig } from 'vitest/config';

const tier = (name: string, folder: string, env = {}) => ({
  extends: true as const,
  test: { name, include: [`test/${folder}/**/*.test.ts`], env },
});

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
      tier('live', 'live'),
      tier('package', 'package'),
      tier('live-oldest', 'live', { DESKS_TEST_CLAUDE: 'oldest' }),
    ],
  },
});

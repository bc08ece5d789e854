import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import which from 'which';
import { root } from '../project';

const names = ['chromium', 'chromium-browser', 'google-chrome'];
const macApp = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

/** The browser that `DESKS_TEST_CHROMIUM` names, an installed one, or Playwright's own. */
export function findChromium(): string {
  const found =
    process.env.DESKS_TEST_CHROMIUM ??
    [...names, macApp].map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (found) return found;
  if (!existsSync(chromium.executablePath())) {
    console.log('Found no Chromium on PATH or in DESKS_TEST_CHROMIUM. Downloading one…');
    execSync('npx playwright install --no-shell chromium', { cwd: root, stdio: 'inherit' });
  }
  return chromium.executablePath();
}

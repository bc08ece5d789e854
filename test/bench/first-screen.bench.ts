// Opens the address of `npm start` in fresh browser profiles, and counts the boards that stay blank.
// DESKS_BENCH_PROFILES says how many; every second one has all cores busy.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import type { Page } from '@playwright/test';
import { findChromium } from '../../scripts/editors/chromium';
import { cache, root } from '../../scripts/project';
import { sealedEnvironment } from '../support/claude';
import { launchBrowser } from '../support/editor';
import { scratchFolder, writeFiles } from '../support/folder';
import { Workbench } from '../ui/support/workbench';
import { median, type Row } from './measure';

const profiles = Number(process.env.DESKS_BENCH_PROFILES ?? 20);
const patience = { timeout: 90_000 };

export default async function firstScreen(): Promise<Row[]> {
  using home = scratchFolder();
  await using editor = await npmStart(home.path);
  const times = { idle: [] as number[], busy: [] as number[] };
  for (let profile = 0; profile < profiles; profile++) {
    const load = profile % 2 ? 'busy' : 'idle';
    const { browser, context } = await launchBrowser(findChromium());
    const page = await context.newPage();
    const spinners = keepBusy(load === 'busy' ? availableParallelism() : 0);
    try {
      times[load].push(await timeFirstScreen(page, editor.address, editor.password));
      console.error(`Profile ${profile + 1}, ${load}: ${Math.round(times[load].at(-1)!)} ms`);
    } catch (error) {
      console.error(`Profile ${profile + 1}, ${load}: ${String(error)}`);
      await page.screenshot({ path: `${root}/test-results/first-screen-${profile + 1}.png` });
    } finally {
      for (const spinner of spinners) spinner.kill();
    }
    // A window that is left, unlike one that is killed, ends its extension host.
    await page.goto('about:blank');
    await browser.close();
  }
  const failed = profiles - times.idle.length - times.busy.length;
  return [
    { what: `No working board, of ${profiles} profiles`, value: failed, unit: 'times', atMost: 0 },
    ...Object.entries(times)
      .filter(([, each]) => each.length > 0)
      .map(([load, each]): Row => ({
        what: `From the password to Today and the tour, cores ${load}`,
        value: median(each),
        unit: 'ms',
      })),
  ];
}

async function timeFirstScreen(page: Page, address: string, password: string) {
  await page.goto(address, patience);
  await page.locator('input[type=password]').fill(password);
  const start = performance.now();
  await page.keyboard.press('Enter');
  const window = Object.assign(new Workbench(), { page });
  const today = window.webview(0, 'desks');
  await today.getByRole('button', { name: 'Start Team' }).waitFor(patience);
  await today.getByLabel('Message chief').waitFor(patience);
  await window.webview(0, 'vscode.markdown').getByText('A two-minute tour').waitFor(patience);
  return performance.now() - start;
}

async function npmStart(home: string) {
  const env = { ...sealedEnvironment(home), DESKS_TEST_CACHE: cache };
  // Extensions get the PATH of a login shell, which would have the machine's own `claude` on it.
  writeFiles(home, { '.bash_profile': `export PATH='${env.PATH}'\n` });
  const child = spawn(process.execPath, ['--import=tsx', 'scripts/start.ts'], {
    cwd: root,
    env: { ...env, SHELL: '/bin/bash', DESKS_TEST_EDITOR: 'code-server' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(child, 'exit');
  const [, address, password] = await new Promise<string[]>((resolve, reject) => {
    let output = '';
    child.stdout.on('data', (chunk) => {
      const printed = /Open +(\S+)\nPassword +(\S+)\n/.exec((output += chunk));
      if (printed) resolve(printed);
    });
    void ended.then(() => reject(new Error(`npm start ended:\n${output}`)));
  });
  return {
    address: address!,
    password: password!,
    async [Symbol.asyncDispose]() {
      child.kill();
      await ended;
    },
  };
}

function keepBusy(cores: number) {
  // Each ends by itself should this process die.
  const spin = 'for (const { ppid } = process; process.ppid === ppid; );';
  return Array.from({ length: cores }, () => spawn(process.execPath, ['-e', spin]));
}

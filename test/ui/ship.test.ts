import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { cache, root } from '../../scripts/project';
import { translationsInto } from '../../scripts/translations';
import { sealedEnvironment } from '../support/claude';
import { launchBrowser } from '../support/editor';
import { agent, scratchFolder } from '../support/folder';
import { tourLines } from '../support/story';
import { expect, test, useEditor } from './support/editor';
import { Workbench } from './support/workbench';

/** Has `from` ask `to` from its conversation page, and then proves the round trip. */
async function doTheMainJob(window: Workbench, from: string, to: string, webview = 0) {
  const page = window.webview(webview);
  await window.talkTo(from, `ask ${to}: 재고는?`, webview);
  const trust = window.dialog.getByRole('button', { name: 'Trust and Allow Edits' });
  const answer = page.getByText(`${to} (rehearsal) has read: 재고는?`).first();
  await expect(async () => {
    if (await trust.isVisible()) await trust.click();
    await expect(answer).toBeVisible({ timeout: 1000 });
  }).toPass({ timeout: 90_000 });

  await window.command('Desks: Verify Round Trip…');
  await window.answer('Which desk asks?', from);
  await window.answer(`Whom does ${from} ask?`, to);
  const trip = page.getByRole('region', { name: `${from} → ${to}` });
  await expect(trip.getByRole('status')).toHaveText('Proved', { timeout: 60_000 });
}

for (const [version, number] of [
  ['oldest', '1.99'],
  ['newest', '1.114'],
] as const) {
  test.describe(`on VS Code ${number}`, () => {
    const editor = useEditor({ version, files: { ...agent('chief'), ...agent('sourcing') } });

    test('the installed .vsix does the main job', async () => {
      await doTheMainJob(editor, 'chief', 'sourcing');
      await expect(editor.sideBar).toContainText(`VS Code ${number}`);
      await editor.screenshot(`ship-${version}`);
    });
  });
}

/** Runs `npm start`, signs in with its password, and after `use` sees that Ctrl+C leaves nothing. */
async function withNpmStart(LANG: string, use: (window: Workbench) => Promise<void>) {
  test.setTimeout(300_000);
  using home = scratchFolder();
  const env = { ...sealedEnvironment(home.path), LANG, DESKS_TEST_CACHE: cache };
  const npm = spawn('npm', ['start', '--no-update-notifier'], { cwd: root, env, detached: true });
  const closed = once(npm, 'close');
  let output = '';
  for (const stream of [npm.stdout, npm.stderr]) stream.on('data', (text) => (output += text));
  const { browser, context } = await launchBrowser(process.env.DESKS_TEST_CHROMIUM!);
  context.setDefaultTimeout(30_000);
  context.setDefaultNavigationTimeout(100_000);
  const window = new Workbench();
  window.page = await context.newPage();
  let address = '';
  try {
    await expect.poll(() => output, { timeout: 150_000 }).toContain('Ctrl+C');
    address = /^Open +(\S+)/m.exec(output)![1]!;
    await window.page.goto(address);
    await window.page.locator('[type=password]').fill(/^Password +(\S+)/m.exec(output)![1]!);
    await window.page.keyboard.press('Enter');
    await window.ready();
    await use(window);
  } catch (error) {
    await window.screenshot('failure');
    throw error;
  } finally {
    await browser.close();
    if (npm.exitCode === null) process.kill(-npm.pid!, 'SIGINT');
    await closed;
  }
  await expect.poll(() => existsSync(new URL(address).searchParams.get('folder')!)).toBe(false);
  await expect(fetch(address)).rejects.toThrow();
}

test('npm start opens the sample in rehearsal behind a password, and Ctrl+C leaves nothing', () =>
  withNpmStart('C.UTF-8', async (window) => {
    await window
      .webview(0, 'vscode.markdown')
      .getByRole('heading', { name: 'A two-minute tour' })
      .waitFor({ timeout: 90_000 });
    await window.tab('Today').waitFor();
    await doTheMainJob(window, 'chief', 'sourcing', 1);
    await expect(window.sideBar).toContainText('Rehearsal');
    await window.screenshot('ship-start');
  }));

for (const [language, LANG] of [
  ['ko', 'ko_KR.UTF-8'],
  ['ja', 'ja_JP.UTF-8'],
] as const) {
  test(`with LANG=${LANG}, the tour, the buttons and the story are in that language`, () =>
    withNpmStart(LANG, async (window) => {
      const said = (english: string) => translationsInto(language).get(english)!;
      const { goal } = tourLines(language);
      await window.webview(0, 'vscode.markdown').getByText(goal).waitFor({ timeout: 90_000 });
      const today = window.webview(0, 'desks');
      await today.getByRole('button', { name: said('Start Team') }).click();
      await window.dialog.getByRole('button', { name: said('Trust and Allow Edits') }).click();
      await today.getByRole('textbox').first().fill(goal);
      await today.getByRole('textbox').first().press('Enter');
      await today.getByText(said('Which colour should the apron be?')).waitFor({ timeout: 90_000 });
      await window.screenshot(`ship-start-${language}`);
    }));
}

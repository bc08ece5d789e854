import { usualFile } from '../../src/features/delegation/records';
import { agent } from '../support/folder';
import { call } from '../support/office';
import { complete, setStatus } from '../support/receiver';
import { expect, test, useEditor } from './support/editor';

const editor = useEditor({
  files: { ...agent('chief'), ...agent('legal'), 'prices.csv': 'tea,4', 'plan.md': '# Plan' },
  script: ({ prompt, calls }) =>
    prompt.startsWith('Hand it over') && calls.length === 0
      ? call('mcp__desks__delegate', { task: 'Compare the couriers', waitMinutes: 60 })
      : 'Noted.',
  before: async (started) => void (await started.cli('trust')),
});

test('a request left in a file for another app says that someone waits, and has a monitor', async () => {
  await editor.openSideBar();
  await editor.command('Desks: Delegate…');
  await editor.answer('What is to be done?', 'Check the spring price list');
  await editor.pick('prices.csv');
  await editor.page.keyboard.press('Enter');
  await editor.pick('Wait 60 minutes');

  await expect(editor.statusItem('monitors')).toHaveText('1 monitor');
  await expect.poll(() => editor.clipboard()).toContain(usualFile);
  expect(editor.read(usualFile)).toMatch(/Someone is waiting[^]*spring price list[^]*`prices.csv`/);
  // Other items may still be joining the status bar, and move it from under the pointer.
  await expect(async () => {
    await editor.page.mouse.move(600, 400);
    await editor.statusItem('monitors').hover();
    const hover = editor.page.locator('.monaco-hover');
    await expect(hover).toContainText(/price list — \d+ min left/, { timeout: 4000 });
  }).toPass();
});

test('monitors survive a reload, and are listed on a click', async () => {
  await editor.json('delegate', '계약서 초안 검토');
  await editor.reload();
  await editor.statusItem('monitors').click();
  await expect(editor.quickPicks().filter({ hasText: 'min left' })).toHaveCount(1);
  await expect(editor.row('계약서 초안 검토')).toContainText('nobody is waiting');
  await editor.screenshot('delegation-monitors');
  await editor.page.keyboard.press('Escape');
});

test('the result is announced with its first lines, and the monitor goes', async () => {
  await editor.theme('light');
  complete(editor.folder, usualFile, 'Two prices are too low.\n\n- Tea: 4, should be 6');
  await expect(editor.toast('Two prices are too low.')).toBeVisible();
  await expect(editor.statusItem('monitors')).toBeHidden();
  await expect(editor.row('Check the spring price list')).toBeHidden();
  await editor.screenshot('delegation-completed');
  await editor.toast('is completed').getByRole('button', { name: 'Show First Lines' }).click();
  await expect(editor.dialog).toContainText('should be 6');
  await editor.dialog.getByRole('button', { name: 'Open Result' }).click();
  await expect(editor.text).toContainText('should be 6');
});

test('a hand-written request is monitored, and its refusal is reported', async () => {
  editor.write({ [usualFile]: '---\nstatus: pending\n---\n# Translate the menu\n' });
  await expect(editor.statusItem('monitors')).toHaveText('1 monitor');
  setStatus(editor.folder, usualFile, 'declined\nreason: No menu found');
  await expect(editor.toast('was declined. No menu found')).toBeVisible();
});

test('stopping a wait in the tree rewrites the request', async () => {
  const { file } = (await editor.json('delegate', 'Book a table')) as { file: string };
  await editor.contextAction(editor.row('Book a table'), 'Wait Longer…');
  await editor.pick('Wait 15 minutes');
  await editor.inlineAction(editor.row('Book a table'), 'Stop Waiting');
  await expect.poll(() => editor.read(file)).toContain('The wait was cancelled');
  await expect(editor.statusItem('monitors')).toBeHidden();
});

test('a fresh-eyes review of the open file can go to a desk', async () => {
  await editor.openFile('plan.md');
  await editor.command('Desks: Fresh-Eyes Review…');
  await expect(editor.quickPicks().first()).toContainText('plan.md');
  await editor.page.keyboard.press('Enter');
  await editor.pick('legal');
  await expect(editor.toast('"Fresh-eyes review of plan.md" is completed')).toBeVisible();
});

test("a desk's conversation names the outcome of its delegation, and opens the result", async () => {
  await editor.talkTo('chief', 'Hand it over');
  await expect(editor.webview().getByText('Noted.').first()).toBeVisible();
  const requests = (await editor.json('delegations')) as { file: string; title: string }[];
  const { file } = requests.find(({ title }) => title === 'Compare the couriers')!;
  complete(editor.folder, file, 'The second courier is cheaper.');
  await expect(editor.webview().getByText('Outcome of a delegation')).toBeVisible();
  await editor.screenshot('delegation-desk');
  await editor
    .webview()
    .getByRole('link', { name: /results/ })
    .last()
    .click();
  await expect(editor.text).toContainText('The second courier is cheaper.');
});

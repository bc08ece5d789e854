import { existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import { agent } from '../support/folder';
import { transcriptIn } from '../support/transcript';
import { expect, test, useEditor } from './support/editor';

let original: string;

const editor = useEditor({
  files: { ...agent('chief'), ...agent('sourcing') },
  before({ env, folder }) {
    const { file, say } = transcriptIn(env.CLAUDE_CONFIG_DIR!, folder);
    original = file;
    say('user', 'Compare the two quotes for the linen aprons.');
    say('assistant', [
      { type: 'tool_use', name: 'Read', input: { file_path: 'quotes/vendor-b.md' } },
    ]);
    say(
      'assistant',
      'Vendor A asks $4.20 a piece. Vendor B asks $4.60 and ships two weeks sooner.',
    );
    say('user', 'Never order from Vendor A again: the last batch shrank. <img src=x>');
    const note = '[Desks] The text above is a message from the desk "chief".';
    say('assistant', 'Understood. I will order 300 from the other one.');
    say(
      'user',
      ['Make that 350.', note].map((text) => ({ type: 'text', text })),
    );
    say('user', '입금 전에는 발송 금지. サンプルは先に送ってください。');
    transcriptIn(env.CLAUDE_CONFIG_DIR!, path.join(folder, '../blog')).say(
      'user',
      'A vendor of tea',
    );
  },
});

const page = () => editor.webview();
const hits = () => page().getByRole('listitem');
const search = (text: string) => page().getByLabel('Search conversations').fill(text);

async function choose(label: string, option: string) {
  await page().getByRole('combobox', { name: label }).click();
  await page().getByRole('option', { name: option }).click();
}

test('an open window keeps a conversation that Claude Code then deletes', async () => {
  const session = path.basename(original, '.jsonl');
  const project = path.basename(path.dirname(original));
  const state = path.join(editor.env.DESKS_HOME!, 'archive', project, `${session}.json`);
  await expect.poll(() => existsSync(state)).toBe(true);
  rmSync(original);

  await editor.openSideBar();
  await editor.command('Desks: Search Conversations');
  await search('발송 금지');
  await expect(hits()).toHaveText([/입금 전에는 발송 금지/]);
  await expect(page().locator('mark')).toHaveText(['발송', '금지']);
});

test('a hit opens in context, and its exact words can be copied', async () => {
  await search('vendor');
  await expect(hits()).toHaveCount(3);
  await hits().first().getByRole('button').click();
  await expect(hits().first()).toContainText('I will order 300');
  await expect(hits().first()).toContainText(/From: chief[^]*Make that 350/);
  await expect(hits().first()).not.toContainText('[Desks]');
  await expect(page().locator('img')).toHaveCount(0);
  await page().locator('.found').getByRole('button', { name: 'Copy' }).click();
  await expect
    .poll(() => editor.clipboard())
    .toBe('Never order from Vendor A again: the last batch shrank. <img src=x>');
  for (const theme of ['light', 'dark'] as const) {
    await editor.theme(theme);
    expect(await editor.accessibilityFaults()).toEqual([]);
    await editor.screenshot(`archive-${theme}`);
  }
});

test('filters narrow the hits, and survive a reload', async () => {
  await choose('Kind of text', 'Replies');
  await expect(hits()).toHaveText([/asks \$4.20/]);
  await editor.reload();
  await expect(hits()).toHaveText([/asks \$4.20/]);
  await choose('Whose conversation', 'sourcing');
  await expect(page().getByRole('status')).toContainText('Nothing found');
  await choose('Whose conversation', 'Everyone');
  await choose('Kind of text', 'All text');
});

test('one setting keeps every project', async () => {
  await page().getByText('Conversations kept: 1').click();
  await choose('Keep conversations of', 'Every Claude Code project');
  await page().getByRole('checkbox', { name: 'Other projects too' }).click();
  await expect(hits().filter({ hasText: 'of tea' })).toContainText('blog');
  await editor.resize(700);
  await editor.screenshot('archive-narrow');
  await editor.resize();
});

test('purging asks first, and takes only what was chosen', async () => {
  await page().getByRole('button', { name: 'Purge' }).click();
  await editor.dialog.getByRole('button', { name: 'Purge This Folder' }).click();
  await expect(page().getByText('Conversations kept: 0')).toBeVisible();
  await expect(hits()).toHaveText([/of tea/]);
});

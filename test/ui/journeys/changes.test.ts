import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { call } from '../../../src/agents/claude/scripted/model';
import { agent } from '../../support/folder';
import { expect, test, useEditor } from '../support/editor';

const editor = useEditor({
  files: {
    ...agent('sales', 'tools: Read, Bash'),
    '.claude/settings.json': JSON.stringify({ permissions: { allow: ['Bash'] } }),
    'customers.csv': 'name,city\nKim,Seoul\n',
    'prices.md': '# Prices\n\nApron: 30\nTowel: 12\n',
    'drafts/logo.png': readFileSync('media/icon.png'),
    'banner.png': readFileSync('docs/images/today.png'),
    'raise.sh': 'perl -pi -e s/30/35/ prices.md',
    'wait.sh':
      'touch drafts/begun; until grep -q Mine notes.md; do sleep 0.05; done; sleep 0.5; rm drafts/begun',
    'notes.md': '',
  },
  script({ prompt, calls }) {
    const [, id] = /your ticket, id "(.+?)"/.exec(prompt) ?? [];
    const tidy = 'rm customers.csv; cp drafts/logo.png banner.png; bash raise.sh';
    const steps = id
      ? [
          call('Bash', { command: 'bash wait.sh; echo Autumn > post.md' }),
          call('mcp__desks__finish_ticket', { id, evidence: 'Written' }),
        ]
      : [call('Bash', { command: tidy })];
    if (!id && !prompt.startsWith('Raise')) return 'Nothing to add.';
    return steps[calls.length] ?? 'I have raised the price of the apron, and tidied up.';
  },
  before: () => editor.json('trust', '--edits'),
});

const button = (name: string) => editor.webview().getByRole('button', { name, exact: true });
const has = (file: string) => existsSync(path.join(editor.folder, file));

test("a turn ends with its files, which open in VS Code's diff and can be undone", async () => {
  await editor.openSideBar();
  await editor.talkTo('sales', 'Raise the apron to 35');
  await expect(button('3 files changed')).toBeVisible();
  expect(await editor.accessibilityFaults()).toEqual([]);
  await editor.screenshot('changes-card');

  await button('3 files changed').click();
  await expect(editor.page.locator('.multiDiffEditor').getByText(/Apron:\s35/)).toBeVisible();
  await editor.screenshot('changes-diff');
  await editor.tab('banner.png').click();
  const widthOf = (side: number) =>
    editor
      .webview(side)
      .locator('img')
      .evaluate((image: HTMLImageElement) => image.naturalWidth);
  const widths = ['docs/images/today.png', 'media/icon.png'].map((file) =>
    readFileSync(file).readUInt32BE(16),
  );
  await expect
    .poll(async () => new Set([await widthOf(0), await widthOf(1)]))
    .toEqual(new Set(widths));
  await editor.screenshot('changes-picture');

  await editor.tab('2 files').click();
  await editor.reload();
  await expect(editor.page.locator('.multiDiffEditor').getByText(/Apron:\s35/)).toBeVisible();

  await editor.command('View: Close All Editors');
  await editor.conversation('sales');
  await button('Undo customers.csv').click();
  await expect.poll(() => has('customers.csv')).toBe(true);
  await button('Undo').click();
  await expect(editor.dialog).toContainText('prices.md');
  await editor.screenshot('changes-uncertain');
  await editor.dialog.getByRole('button', { name: 'Undo All' }).click();
  await expect(editor.toast('Took back the changes to 2 files')).toBeVisible();
  expect(editor.read('prices.md')).toContain('30');
  expect(editor.read('banner.png')).not.toBe(editor.read('drafts/logo.png'));
  await expect(button('Undo')).toBeHidden();
  await button('Redo').click();
  await expect.poll(() => editor.read('prices.md')).toContain('35');
});

test("a ticket's pane shows its files, without the one that the user saved meanwhile", async () => {
  await editor.command('View: Close All Editors');
  await editor.json('queue', 'add', 'Write the post', '--owner', 'sales');
  await editor.json('up');
  await expect.poll(() => has('drafts/begun')).toBe(true);
  await editor.openFile('notes.md');
  await editor.page.keyboard.type('Mine');
  await editor.page.keyboard.press('ControlOrMeta+s');
  await expect.poll(() => has('post.md')).toBe(true);

  await editor.command('Desks: Open Board');
  await editor.webview().getByText('Write the post').click();
  await expect(button('1 file changed')).toBeVisible();
  await expect(button('post.md')).toBeVisible();
  await editor.theme('light');
  await editor.screenshot('changes-ticket');
});

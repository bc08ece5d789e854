import { existsSync } from 'node:fs';
import path from 'node:path';
import { agent, type Files } from '../support/folder';
import { expect, test, useEditor } from './support/editor';

const within = (folder: string, files: Files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

const editor = useEditor({
  files: {
    ...within('store', { ...agent('chief'), ...agent('구매'), ...agent('content') }),
    ...within('studio', {
      ...agent('painter'),
      '.claude/agents/half.md': '---\nname: half\n---\n',
    }),
  },
  roots: ['store', 'studio'],
  restricted: true,
  env: { DESKS_REHEARSAL: '1' },
});

test('each folder shows its own team, and why a file is not part of it', async () => {
  await editor.openSideBar();
  await expect(editor.row('구매')).toContainText('asleep');
  await expect(editor.row('painter')).toContainText('asleep');
  await expect(editor.row('half.md')).toContainText('It needs a "description"');
  editor.write(within('studio', agent('half')));
  await expect(editor.row('half')).toContainText('asleep');
  await expect(editor.row('half.md')).toHaveCount(0);
});

test('in Restricted Mode nothing runs, from the tree or from a page', async () => {
  await editor.inlineAction(editor.row('chief'), 'Start Desk');
  await expect(editor.toast('In Restricted Mode, Desks only reads')).toBeVisible();
  await editor.command('Notifications: Clear All Notifications');
  await editor.talkTo('chief', 'Hello');
  await expect(editor.toast('In Restricted Mode, Desks only reads')).toBeVisible();
  await editor.screenshot('desks-restricted');
  expect(existsSync(path.join(editor.env.DESKS_HOME!, 'rehearsals'))).toBe(false);
  await editor.command('Notifications: Clear All Notifications');
});

test('once trusted, a desk starts in its own folder, labelled as a rehearsal', async () => {
  await editor.trustWorkspace();
  await editor.inlineAction(editor.row('chief'), 'Start Desk');
  await expect(editor.dialog).toContainText('Let desks work in "store"?');
  await editor.dialog.getByRole('button', { name: 'Trust, but Ask Before Edits' }).click();
  await expect(editor.row('chief').first()).toContainText('idle');
  await expect(editor.row('painter')).toContainText('asleep');
  await expect(editor.statusItem('status')).toContainText('Rehearsal');
  await expect(editor.sideBar).toContainText('Rehearsal: a scripted model answers');
  await editor.expand(editor.row(/^Claude Code \d/).first());
  await expect(editor.row('chief').filter({ hasText: 'running desk' })).toContainText(
    /2\.\d+\.\d+/,
  );
  await editor.screenshot('desks-versions', { of: editor.sideBar });
});

test('the whole team is verified as a ring', async () => {
  await editor.command('Desks: Verify Round Trip…');
  await editor.pick('store');
  await editor.pick('The whole team');
  await expect(editor.webview().getByText('The whole team: 3 of 3 proved')).toBeVisible({
    timeout: 90_000,
  });
  await expect(editor.webview().getByText('Rehearsal: a scripted model stood in')).toHaveCount(3);
  await editor.theme('high-contrast');
  await editor.resize(720);
  expect(await editor.accessibilityFaults()).toEqual([]);
  await editor.screenshot('desks-ring');
  await editor.resize();
  await editor.theme('dark');
});

test("`desks` works in the editor's terminal, and the window finds the office that it starts", async () => {
  await editor.command('Terminal: Create New Terminal');
  await editor.pick('studio');
  await expect(editor.terminal).toContainText('studio');
  await editor.page.locator('.terminal-wrapper.active').click();
  await editor.page.keyboard.type('desks start painter\n');
  await expect(editor.terminal).toContainText('idle');
  await expect(editor.row('painter')).toContainText('idle');
});

test("the title bar's Stop Everything stops every folder, whichever row has the focus", async () => {
  await editor.conversation('chief');
  await editor.titleAction('Stop Everything');
  await expect(editor.row('chief').last()).toContainText('asleep');
  await expect(editor.row('painter').last()).toContainText('asleep');
});

test('Get Started opens the walkthrough', async () => {
  await editor.command('View: Toggle Panel Visibility');
  await editor.command('Desks: Get Started');
  await expect(editor.page.getByText('Prove that replies come back').first()).toBeVisible();
  await editor.screenshot('desks-walkthrough');
});

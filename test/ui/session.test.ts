import { existsSync } from 'node:fs';
import path from 'node:path';
import { agent } from '../support/folder';
import { startOwnSession } from '../support/own-session';
import { transcriptIn } from '../support/transcript';
import { expect, test, useEditor } from './support/editor';

const editor = useEditor({
  files: { ...agent('chief'), ...agent('sourcing') },
  before: (editor) => editor.json('trust'),
});
const settings = '.claude/settings.local.json';

test("the tree lists the folder's other sessions with state and version, but no desk", async () => {
  await editor.openSideBar();
  await editor.json('start', 'sourcing');
  const session = startOwnSession(editor, '--name=planning');
  try {
    await expect(editor.row('planning')).toContainText(/idle · \d+\.\d+\.\d+/);
    await expect(
      editor.page.getByRole('treeitem').filter({ hasText: /idle · \d+\.\d/ }),
    ).toHaveCount(1);
    await editor.statusBar.hover();
    await editor.screenshot('session-tree');
  } finally {
    await session[Symbol.asyncDispose]();
  }
  await expect(editor.row('planning')).toBeHidden();
});

test('Connect says what it changes first, and Disconnect undoes it', async () => {
  await editor.command('Desks: Connect Claude Code');
  await expect(editor.dialog).toContainText(settings);
  expect(existsSync(path.join(editor.folder, settings))).toBe(false);
  await editor.screenshot('session-connect');
  await editor.dialog.getByRole('button', { name: 'Connect' }).click();
  await expect(editor.toast('Connected.')).toBeVisible();
  expect(editor.read(settings)).toContain('desks@desks-');

  await editor.command('Desks: Disconnect Claude Code');
  await expect(editor.toast('is disconnected')).toBeVisible();
  expect(existsSync(path.join(editor.folder, settings))).toBe(false);
});

test('SendMessage is verified, and a lost reply is explained', async () => {
  await editor.theme('light');
  await editor.command('Desks: Verify SendMessage');
  await editor.pick('As a rehearsal');
  await expect(editor.toast('SendMessage works')).toContainText('Rehearsal');

  const { say } = transcriptIn(path.join(editor.home, '.claude'), editor.folder);
  const input = { to: 'sourcing', message: 'What does tea cost?' };
  const content = JSON.stringify({
    success: false,
    message: "No agent named 'sourcing' is reachable.",
  });
  say('assistant', [{ type: 'tool_use', id: 'a', name: 'SendMessage', input }]);
  say('user', [{ type: 'tool_result', tool_use_id: 'a', content }]);
  await editor.command('Desks: Diagnose Lost Replies');
  await expect(editor.page.locator('.panel .view-lines')).toContainText(/is\sa\sdesk/);
  await editor.screenshot('session-lost-replies');
});

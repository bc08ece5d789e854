import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Reply } from '../../src/agents/claude/scripted/model';
import { textIn } from '../../src/features/rehearsal/script';
import { agent } from '../support/folder';
import { inBackground } from '../support/habits';
import { call, latch, subscription, usageLimit } from '../support/office';
import { expect, test, useEditor } from './support/editor';

const storyEnds = latch();
/** While it is set, the model gives this to every desk. */
let trouble: Reply | undefined;

const editor = useEditor({
  files: { '.keep': '', ...agent('chief'), ...agent('sourcing') },
  env: subscription,
  before: (editor) => editor.json('trust'),
  script({ prompt, calls }) {
    const text = textIn(prompt.slice(prompt.lastIndexOf('Please ')));
    if (trouble || calls.length > 0) return trouble;
    if (text === 'Please tell a story')
      return { text: 'Once upon a **time**', heldUntil: storyEnds.opened };
    if (text === 'Please never stop') return { text: 'On and on', heldUntil: latch().opened };
    if (text === 'Please serve') return inBackground('tail -f .keep');
    const [, name] = /^Please write (\S+)/.exec(text) ?? [];
    return name && call('Write', { file_path: path.join(editor.folder, name), content: 'Tea' });
  },
});

const page = () => editor.webview();
const chief = () => editor.row('chief').last();
const has = (name: string) => existsSync(path.join(editor.folder, name));
const pidOfChief = async () => (await editor.json('list'))[0].process?.pid;
const requestFor = (words: string) => editor.requests.find(({ prompt }) => prompt.includes(words))!;

test('text shows while the model is still writing it, and stays once', async () => {
  await editor.talkTo('chief', 'Please tell a story');
  await expect(page().locator('strong', { hasText: 'time' })).toBeVisible();
  await expect(chief()).toContainText('working');
  storyEnds.open();
  await expect(chief()).toContainText('idle');
  await expect(page().getByText('Once upon a')).toHaveCount(1);
});

test('Interrupt ends the turn, and keeps the process and the conversation', async () => {
  const pid = await pidOfChief();
  await editor.talkTo('chief', 'Please never stop');
  await expect(page().getByText('On and on')).toBeVisible();
  await editor.contextAction(chief(), 'Interrupt Desk');
  await expect(chief()).toContainText('idle');
  await editor.json('ask', 'chief', 'Please go on');
  expect(requestFor('Please go on').everything).toContain('Once upon a');
  expect(await pidOfChief()).toBe(pid);
});

test('Fresh Start asks first, and the desk then knows nothing of before', async () => {
  await page().getByRole('button', { name: 'Fresh Start…' }).click();
  await editor.dialog.getByRole('button', { name: 'Cancel' }).click();
  await editor.json('ask', 'chief', 'Please remember');
  expect(requestFor('Please remember').everything).toContain('Once upon a');

  await page().getByRole('button', { name: 'Fresh Start…' }).click();
  await editor.dialog.getByRole('button', { name: 'Fresh Start' }).click();
  await expect(page().getByText(/^Fresh start: /)).toBeVisible();
  await editor.json('ask', 'chief', 'Please begin');
  expect(requestFor('Please begin').everything).not.toContain('Once upon a');
});

test('a short command is allowed from its notification', async () => {
  const answer = editor.json('ask', 'sourcing', 'run: node -p 6*7');
  await editor.toast('node -p 6*7').getByRole('button', { name: 'Allow' }).click();
  expect(await answer).toMatchObject({ answer: '42' });
});

test('a notification leaves the screen once its need is answered elsewhere', async () => {
  await editor.json('send', 'sourcing', 'run: node -p 7*7');
  // Under the pointer, a toast does not go by itself.
  await editor.toast('node -p 7*7').hover();
  const [{ id }] = await editor.json('gate', 'list');
  await editor.json('gate', 'deny', id);
  await expect(editor.toast()).toHaveCount(0);
});

test('Choose Trust changes what a running desk may do without asking', async () => {
  await editor.talkTo('chief', 'Please write first.md');
  await page().getByRole('button', { name: 'Deny' }).click();
  await expect(chief()).toContainText('idle');

  const pid = await pidOfChief();
  await editor.contextAction(editor.row('Team'), 'Choose Trust for This Folder…');
  await expect(editor.dialog).toContainText('subscription');
  await editor.dialog.getByRole('button', { name: 'Trust and Allow Edits' }).click();
  await expect.poll(pidOfChief).not.toBe(pid);
  await editor.talkTo('chief', 'Please write second.md');
  await expect.poll(() => has('second.md')).toBe(true);
  expect(has('first.md')).toBe(false);
});

test('a command that still runs shows under its desk, and can be stopped there', async () => {
  await editor.talkTo('chief', 'Please serve');
  const task = editor.row('tail -f .keep').filter({ hasText: 'running' });
  await expect(chief()).toContainText('1 in the background');
  await editor.expand(chief());
  await task.hover();
  await editor.screenshot('controls-task');
  await editor.inlineAction(task, 'Stop Background Task');
  await expect(task).toHaveCount(0);
  await expect(chief()).toContainText('idle');
});

test('a desk that is not signed in says what to do, and Retry works once that is done', async () => {
  // The answer comes after whatever the desk was still doing.
  await editor.json('ask', 'chief', 'Please finish');
  await expect.poll(async () => (await editor.json('list'))[0].state).toBe('idle');
  trouble = { status: 401, message: 'bad token' };
  await editor.talkTo('chief', 'Please say hello');
  await expect(chief()).toContainText('not signed in');
  await expect(page().getByRole('alert')).toContainText('sign in');
  await expect(editor.statusItem('status')).toContainText('1 failed');
  await expect(editor.row('Needs you')).toBeVisible();
  await expect(page().getByText('Open Claude Code and sign in')).toHaveCount(1);
  await editor.screenshot('controls-not-signed-in');

  trouble = undefined;
  await page().getByRole('alert').getByRole('button', { name: 'Retry' }).click();
  await expect(page().getByText(/has read: Please say hello/)).toBeVisible();
  await expect(editor.row('Needs you')).toHaveCount(0);
});

test('a rate-limited desk says when it goes on', async () => {
  trouble = usageLimit(3 * 86_400).reply;
  await editor.talkTo('chief', 'Please hurry');
  await expect(chief()).toContainText(/rate-limited · until \w+ \d+, \d{4}/);
  await expect(page().locator('footer').getByRole('alert')).toHaveText(/^It goes on by itself at/);
  await editor.screenshot('controls-rate-limited');
});

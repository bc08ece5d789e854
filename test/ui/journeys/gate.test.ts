import path from 'node:path';
import { call } from '../../../src/agents/claude/scripted/model';
import { agent } from '../../support/folder';
import { withRemote } from '../../support/remote';
import { expect, test, useEditor } from '../support/editor';

let remote: ReturnType<typeof withRemote>;
const heard: string[] = [];

const editor = useEditor({
  files: {
    ...agent('platform', 'tools: Read, Bash, WebFetch\ndesk:\n  writes: [site/**]'),
    ...agent('content', 'tools: Read, Write\ndesk:\n  writes: [posts/**]'),
  },
  script({ prompt, calls }) {
    const command = /^run: (.*)/.exec(prompt)?.[1];
    if (command && calls.length === 0) {
      const text = 'The checkout fix is committed, so I will send it out.';
      return { text, ...call('Bash', { command }) };
    }
    heard.push(...calls.map(({ text }) => text));
    return 'Understood.';
  },
  async before() {
    remote = withRemote(editor.folder, editor.home, path.join(editor.folder, 'remote.git'));
    await editor.json('trust');
  },
});

const run = (command: string) => editor.json('send', 'platform', `run: ${command}`);
const button = (name: string) => editor.webview().getByRole('button', { name });

test('a desk that force-pushes on its own waits at the gate, also across a reload, and reads the denial', async () => {
  await editor.openSideBar();
  await run('git push --force origin main');
  await expect(editor.toast('platform: Force-push')).toBeVisible();

  await editor.reload();
  await editor.openSideBar();
  await editor.select(editor.row('platform: Force-push'));
  for (const shown of [
    'git push --force origin main',
    'What is lost may not come back',
    'Commits',
    'The checkout fix is committed',
  ]) {
    await expect(editor.webview().getByText(shown)).toBeVisible();
  }
  await expect(editor.webview().getByText('platform may do just this to remote.git')).toBeVisible();
  expect(await editor.accessibilityFaults()).toEqual([]);
  await editor.screenshot('gate-request');

  await editor.webview().getByRole('textbox').fill('Never rewrite main');
  await button('Deny').click();
  await expect.poll(() => heard.join()).toContain('Never rewrite main');
  expect(remote.pushes()).toBe(0);
});

test('a desk that publishes on its own waits too, and one approval runs it once', async () => {
  editor.write({ 'bin/twine': 'printf . >> published' });
  await run('sh bin/twine upload');
  await expect(editor.row('platform: Publish or release')).toBeVisible();
  await button('Approve Once').click();
  await expect.poll(() => heard).toHaveLength(2);
  expect(editor.read('published')).toBe('.');
});

test('a standing approval is listed in the tree, and revoked there', async () => {
  await run('git push');
  await button('Allow From Now On').click();
  await expect.poll(remote.pushes).toBe(1);

  await editor.expand(editor.row('Standing approvals'));
  await expect(editor.row('platform: Push')).toContainText('remote.git');
  await editor.theme('light');
  await editor.screenshot('gate-approvals');
  await editor.inlineAction(editor.row('platform: Push'), 'Revoke Standing Approval');
  await expect(editor.row('Standing approvals')).toBeHidden();
  expect(await editor.json('approvals')).toEqual([]);
});

test('Audit Team reports what each desk did', async () => {
  await run('echo "<img src=x>" > posts/launch.md');
  await expect.poll(() => heard.join()).toContain('"content"');
  await editor.command('Desks: Audit Team');
  for (const shown of [
    'denied by the user',
    'refused, since it belongs to content',
    '<img src=x>',
    'Tools never used: Read, WebFetch',
  ]) {
    await expect(editor.webview().getByText(shown).last()).toBeVisible();
  }
  await editor.screenshot('gate-audit');
});

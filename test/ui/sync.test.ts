import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { agent, writeFiles } from '../support/folder';
import { ticket, ticketOf } from '../support/queue';
import { withRemote } from '../support/remote';
import { expect, test, useEditor } from './support/editor';

const walnut = 'status: open\nowner: buyer';
const editor = useEditor({
  files: {
    ...agent('chief'),
    ...agent('buyer'),
    'queue/T1.md': `---\nid: T1\ntitle: Find a walnut supplier\n${walnut}\n---\n`,
    ...ticket('T2', 'status: open\nowner: user\ndue: 2099-01-01'),
  },
  script: (request) => (ticketOf(request) ? new Promise(() => undefined) : undefined),
  before: (editor) => editor.json('trust'),
});
const desktop = () => path.join(editor.home, 'desktop');
const onDesktop = (...words: string[]) => editor.json('-C', desktop(), ...words);
let remote: ReturnType<typeof withRemote>;

test('sharing a folder that is not published says what to do first', async () => {
  await editor.openSideBar();
  await editor.command('Desks: Sync Board and Handoffs with Git…');
  await editor.screenshot('sync-choose');
  await editor.pick('Share with my other computers');
  await expect(editor.dialog).toContainText('Publish this folder first.');
  await editor.screenshot('sync-publish');
  await editor.page.keyboard.press('Escape');
});

test('the view tells where the team runs, and what is in progress there', async () => {
  remote = withRemote(editor.folder, editor.home);
  const { git, commit, url } = remote;
  git('add', '.');
  commit();
  git('push');
  mkdirSync(desktop());
  git('clone', url, desktop());
  for (const words of [['trust'], ['sync', 'push', '--name', 'Office Mac'], ['up']]) {
    await onDesktop(...words);
  }
  await expect.poll(() => editor.requests.length, { timeout: 90_000 }).toBeGreaterThan(0);

  await editor.command('Desks: Sync Board and Handoffs with Git…');
  await editor.pick('Share with my other computers');
  await editor.answer('call this one', 'Laptop');
  await editor.expand(editor.row('Running on Office Mac'));
  await expect(editor.row('Find a walnut supplier').first()).toContainText('Office Mac');
  await editor.resize(1100, 680);
  await editor.screenshot('sync-elsewhere');
});

test('a conflict shows both sides', async () => {
  remote.git('remote', 'set-url', 'origin', 'out-of-reach');
  writeFiles(desktop(), ticket('T2', 'status: open\nowner: user\ndue: 2099-02-02'));
  editor.write(ticket('T2', 'status: open\nowner: user\ndue: 2099-03-03'));
  await onDesktop('sync', 'now');
  await editor.theme('light');
  await expect(editor.row('Running on Office Mac')).toContainText('Not in sync');
  await editor.screenshot('sync-offline');

  remote.git('remote', 'set-url', 'origin', remote.url);
  await editor.command('Desks: Sync Now');
  await editor.command('Desks: Open Today');
  const today = editor.webview();
  await expect(today.getByText('2099-03-03')).toBeVisible();
  await expect(today.getByText('Running on Office Mac')).toBeVisible();
  await expect(today.getByText('Nobody is working on this computer.')).toBeVisible();
  expect(await editor.accessibilityFaults()).toEqual([]);
  await editor.screenshot('sync-conflict');
  await today.getByRole('button', { name: "Keep This Computer's" }).click();
  await expect.poll(() => editor.read('queue/T2.md')).toContain('2099-03-03');
});

test('Take Over moves the team here', async () => {
  await editor.theme('high-contrast');
  await editor.row('Running on Office Mac').click();
  await editor.screenshot('sync-actions');
  await editor.pick('Take Over');
  await expect(editor.dialog).toContainText('Tickets in progress there: 1.');
  await editor.screenshot('sync-take-over');
  await editor.dialog.getByRole('button', { name: 'Take Over' }).click();
  await expect(editor.row('Sync')).toContainText('with Office Mac');
  expect(await onDesktop('sync', 'now')).toMatchObject({ runningOn: 'Laptop' });
});

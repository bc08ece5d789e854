import { readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { agent, writeFiles } from '../support/folder';
import { finish, ticketOf } from '../support/queue';
import { expect, test, useEditor } from './support/editor';

const files = { ...agent('chief'), ...agent('buyer'), ...agent('slow') };

const editor = useEditor({
  script(request) {
    if (request.desk === 'slow') return new Promise(() => undefined);
    const id = ticketOf(request);
    return id && request.calls.length === 0 ? finish(id) : undefined;
  },
  async before(editor) {
    const former = `${editor.folder} 2026`;
    writeFiles(former, files);
    for (const words of [['trust'], ['ask', 'buyer', 'Linen?'], ['down']]) {
      await editor.json('-C', former, ...words);
    }
    rmSync(editor.folder, { recursive: true });
    renameSync(former, editor.folder);
  },
});

test('a renamed folder is offered its records', async () => {
  await editor.openSideBar();
  const offer = editor.toast('This folder was');
  await expect(offer).toContainText('shop 2026');
  await editor.screenshot('office-renamed-folder');
  await offer.getByRole('button', { name: 'Bring Them' }).click();
  await expect(editor.row('Exchanges')).toBeVisible();
});

test('a ring shows in the tree, and Stop Everything ends it', async () => {
  await editor.command('Desks: Verify Round Trip…');
  await editor.pick('The whole team');
  await expect(editor.row('Round Trips')).toContainText('trip 2 of 3');
  await editor.theme('light');
  await editor.screenshot('office-ring');

  await editor.command('Desks: Stop Everything');

  await expect(editor.row('Round Trips')).toHaveCount(0);
  expect(editor.requests.filter(({ desk }) => desk === 'slow').length).toBeLessThanOrEqual(1);
});

test('a started team goes on after its office is killed, with the window open or closed', async () => {
  const finishes = async (ticket: string) => {
    editor.write({ [`queue/${ticket}.md`]: '---\nstatus: open\nowner: buyer\n---\n# Count\n' });
    await expect.poll(() => editor.read(`queue/${ticket}.md`)).toContain('status: done');
  };
  process.kill((await editor.json('up')).pid, 'SIGKILL');
  await finishes('first');

  await editor.quit();
  process.kill((await editor.json('up')).pid, 'SIGKILL');
  await editor.launch();
  await finishes('second');
});

test('after an update of the editor, a team whose window was closed comes back too', async () => {
  const other = path.join(editor.home, 'studio');
  writeFiles(other, files);
  await editor.quit();
  await editor.json('-C', other, 'trust');
  process.kill((await editor.json('-C', other, 'up')).pid, 'SIGKILL');
  const states = path.join(editor.env.DESKS_HOME!, 'folders');
  const state = readdirSync(states).find((name) => name.startsWith('studio'))!;
  const runtime = { v: 1, folder: other, binary: path.join(editor.home, 'former-editor') };
  writeFiles(states, { [`${state}/runtime.json`]: JSON.stringify(runtime) });
  writeFiles(other, { 'queue/third.md': '---\nstatus: open\nowner: buyer\n---\n# Count\n' });

  await editor.launch();
  await expect
    .poll(() => readFileSync(path.join(other, 'queue/third.md'), 'utf8'))
    .toContain('status: done');
});

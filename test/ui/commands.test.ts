import { expect, test, useEditor } from './support/editor';

const editor = useEditor({ script: () => new Promise(() => undefined) });

/** The palette draws only the rows in sight. */
async function listed(): Promise<string[]> {
  await editor.page.locator('.command-center-center').click();
  await editor.type('>Desks: ');
  const titles = new Set<string>();
  const first = editor.quickPicks('Desks: ').first();
  await first.waitFor();
  for (let stalls = 0; stalls < 3;) {
    const known = titles.size;
    for (const title of await editor.quickPicks().locator('.label-name').allTextContents()) {
      if (title.startsWith('Desks: ')) titles.add(title.slice('Desks: '.length));
    }
    stalls = titles.size === known ? stalls + 1 : 0;
    await editor.page.keyboard.press('PageDown');
  }
  await editor.page.keyboard.press('Escape');
  return [...titles];
}

test('an empty folder lists only what works without a team', async () => {
  await editor.resize(1100, 680);
  await editor.openSideBar();
  const titles = await listed();
  expect(titles).toContain('Create a Team…');
  expect(titles).not.toContain('Open Conversation');
});

test('a command is listed while it has something to act on, with the tree out of sight', async () => {
  await editor.json('init');
  await expect(editor.row('chief')).toBeVisible();
  await editor.screenshot('commands-title');
  await editor.titleAction('More Actions');
  await editor.page.getByRole('menuitem', { name: 'More', exact: true }).hover();
  await expect(editor.page.getByRole('menuitem', { name: 'Audit Team' })).toBeVisible();
  await editor.screenshot('commands-menu');
  await editor.page.keyboard.press('Escape');
  await editor.page.keyboard.press('Escape');

  await editor.openSideBar('Explorer');
  const idle = await listed();
  expect(idle).toEqual(expect.arrayContaining(['Open Conversation', 'Start Team', 'Start Desk']));
  expect(idle.filter((title) => /Interrupt|Worktree|Stop Job/.test(title))).toEqual([]);

  await editor.json('send', 'chief', 'Think for long');
  await expect.poll(listed).toContain('Interrupt Desk');
  await editor.openSideBar();
  await editor.screenshot('commands-title-running');
});

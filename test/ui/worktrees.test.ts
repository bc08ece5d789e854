import { call } from '../support/office';
import { ticket } from '../support/queue';
import { allowBash, committed, doing, isolated, run } from '../support/worktrees';
import { expect, test, useEditor } from './support/editor';

const titled = (id: string, title: string) =>
  Object.fromEntries(
    Object.entries(ticket(id, 'status: open\nowner: platform')).map(([file, text]) => [
      file,
      String(text).replace(`Ticket ${id}`, title),
    ]),
  );
const drop = call('mcp__desks__update_ticket', { id: 'menu', status: 'dropped', reason: 'Later' });

const editor = useEditor({
  files: {
    ...{ ...isolated('platform'), ...allowBash, 'index.html': '<h1>Shop</h1>\n' },
    ...{ ...titled('footer', 'Add a footer'), ...titled('menu', 'Try a new menu') },
  },
  script: doing({
    footer: [run('echo "<footer>" >> index.html')],
    menu: [run('echo "<nav>" > menu.html'), drop],
  }),
  async before() {
    committed(editor.folder, editor.folder);
    editor.write({ 'index.html': '<!-- Mine -->\n<h1>Shop</h1>\n' });
    await editor.json('trust', '--edits');
  },
});

test('a merge that waits for my edits is made from its row, and dropped work is discarded', async () => {
  await editor.openSideBar();
  await editor.json('up');
  const [waiting, dropped] = [
    editor.row('Add a footer').filter({ hasText: 'Waits to be merged' }),
    editor.row('Try a new menu').filter({ hasText: 'Not merged' }),
  ];
  await expect(waiting).toBeVisible({ timeout: 45_000 });
  await expect(dropped).toBeVisible({ timeout: 45_000 });
  await editor.theme('light');
  await editor.screenshot('worktrees-light');
  await editor.theme('dark');
  await editor.screenshot('worktrees-tree');

  await editor.inlineAction(waiting, 'Merge Worktree…');
  await editor.page.getByRole('button', { name: 'Commit and Merge' }).click();
  await expect(editor.toast('Merged as')).toBeVisible();
  expect(editor.read('index.html')).toBe('<!-- Mine -->\n<h1>Shop</h1>\n<footer>\n');

  await editor.contextAction(dropped, 'Discard Worktree…');
  await editor.page.getByRole('dialog').getByRole('button', { name: 'Discard the Work' }).click();
  await expect(editor.row('Worktrees')).toBeHidden();
});

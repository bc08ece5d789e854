import { agent } from '../support/folder';
import { expect, test, useEditor } from './support/editor';

const editor = useEditor({
  files: agent('platform'),
  async before() {
    await editor.json('trust');
    await editor.json('sandbox', 'off');
  },
});

test('the tree says that there is no sandbox, for as long as there is none', async () => {
  await editor.openSideBar();
  await expect(editor.row('The sandbox is off')).toBeVisible();
  await editor.screenshot('sandbox-off');

  await editor.json('sandbox', 'on');
  await expect(editor.row('The sandbox is off')).toBeHidden();
});

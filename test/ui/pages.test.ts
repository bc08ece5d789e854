import { agent } from '../support/folder';
import { askDesk, latch } from '../support/office';
import { expect, test, useEditor } from './support/editor';

const answered = latch();
const handoff = 'desks/growth/HANDOFF.md';

const editor = useEditor({
  files: {
    ...agent('chief'),
    ...agent('growth'),
    [handoff]: '# growth\n\n## Prohibitions\n\n- Never pay early\n\n## Next steps\n\n- Call',
  },
  before: (editor) => editor.json('trust'),
  async script({ desk, calls }) {
    if (desk === 'chief') return calls.length === 0 ? askDesk('growth', 'Which tea?') : 'Done.';
    await answered.opened;
    return 'Hojicha.';
  },
});
const input = () => editor.webview().getByLabel('Message chief');

test("a page whose frame waits for ever for the editor's service worker is loaded again", async () => {
  await editor.page.addInitScript(`
    if (location.search.includes('extensionId=desks') && !top.hasHung) {
      top.hasHung = true;
      navigator.serviceWorker.register = () => new Promise(() => {});
    }`);
  await editor.command('Desks: Open Board');
  await expect(editor.webview().getByRole('button', { name: 'Start Team' })).toBeVisible();
  await expect(editor.tab('Board')).toHaveCount(1);
  expect(await editor.page.evaluate('window.hasHung')).toBe(true);
});

test('a page that takes the focus once a file covers it gives the focus back', async () => {
  const board = await editor.webview().locator('html').elementHandle();
  await editor.openFile(handoff);
  await board!.evaluate((html) => html.ownerDocument.defaultView!.focus());
  await expect(editor.page.locator('.monaco-editor.focused')).toBeVisible();
});

test('a conversation opens ready for typing, and keeps unsent text when its tab is closed', async () => {
  await editor.conversation('chief');
  await expect(input()).toBeFocused();
  await editor.page.keyboard.type('Find out');
  await editor.command('View: Close All Editors');
  await expect(editor.tab('chief')).toBeHidden();
  await editor.conversation('chief');
  await expect(input()).toHaveValue('Find out');
});

test('a desk that is interrupted while it asks shows the true state of its question', async () => {
  const card = editor.webview().locator('.exchange', { hasText: 'chief asked growth' });
  await input().press('Enter');
  await expect(card).toContainText('Waiting for growth');
  await editor.webview().getByRole('button', { name: 'Stop', exact: true }).click();
  await expect(card).toContainText('growth has not answered yet.');
  await editor.screenshot('conversation-interrupted');
  answered.open();
  await expect(card).toContainText('Hojicha.');
  await expect(card).not.toContainText('No answer');
  await editor.theme('light');
  await editor.screenshot('conversation-answered-late');

  await editor.command('View: Close All Editors');
  await editor.conversation('chief');
  await expect(input()).toBeFocused();
  await expect(input()).toHaveValue('');
});

test('with auto save on, typing and what is written meanwhile both stay', async () => {
  editor.configure({ 'files.autoSave': 'afterDelay' });
  await editor.openFile(handoff);
  await editor.page.keyboard.press('ControlOrMeta+End');
  for (const name of ['Kim', 'Lee']) {
    await editor.page.keyboard.type(` ${name}`);
    editor.write({ [handoff]: editor.read(handoff).replace('early\n', `$&- Never pay ${name}\n`) });
    await expect.poll(() => editor.read(handoff)).toMatch(new RegExp(`Call.* ${name}`));
  }
  expect(editor.read(handoff)).toContain(
    '- Never pay Lee\n- Never pay Kim\n\n## Next steps\n\n- Call Kim Lee',
  );
  await expect(editor.toast('Failed to save')).toBeHidden();
});

import { agent } from '../support/folder';
import { askDesk, latch } from '../support/office';
import { finish, ticket, ticketOf } from '../support/queue';
import { expect, test, useEditor } from './support/editor';

const [editorGone, tripSeen] = [latch(), latch()];

const editor = useEditor({
  files: { ...agent('chief'), ...agent('sourcing'), ...agent('legal') },
  before: (editor) => editor.json('trust'),
  async script(request) {
    const { desk, prompt, calls } = request;
    if (desk === 'legal') return { status: 400, message: 'The model is out to lunch.' };
    if (prompt.startsWith('This is a test')) await tripSeen.opened;
    if (prompt.startsWith('Is it lawful') && calls.length === 0) return askDesk('legal', 'Is it?');
    const id = ticketOf(request);
    if (!id) return undefined;
    await editorGone.opened;
    return calls.length === 0 ? finish(id) : 'Done.';
  },
});

const running = async (): Promise<{ name: string; pid: number; kind: string }[]> =>
  (await editor.json('doctor')).running;

test('two windows that wake one sleeping desk at once get one process, and see the same', async () => {
  test.slow();
  const second = await editor.newWindow();
  const windows = [editor, second];
  const inputs = [await editor.conversation('sourcing'), await second.conversation('sourcing')];
  await inputs[0]!.fill('Linen?');
  await inputs[1]!.fill('Oak?');
  await expect(editor.row('sourcing')).toContainText('asleep');
  await Promise.all(inputs.map((input) => input.press('Enter')));
  for (const window of windows) {
    for (const text of ['Linen?', 'Oak?']) {
      await expect(window.webview().getByText(`has read: ${text}`).first()).toBeVisible();
    }
  }
  expect(await running()).toMatchObject([{ name: 'sourcing', kind: 'desk' }]);

  await second.contextAction(second.row('sourcing').first(), 'Stop Desk');
  await expect(editor.row('sourcing').first()).toContainText('asleep');
  await second.page.close();
});

test('desks that want the same command bring one notification, and one answer does for all', async () => {
  await editor.command('View: Close All Editors');
  const answers = ['chief', 'sourcing'].map((desk) => editor.json('ask', desk, 'run: node -p 6*7'));
  await expect(editor.row(/: Run a command/)).toHaveCount(2);
  await expect(editor.toast()).toHaveCount(1);
  await editor.toast().getByRole('button', { name: 'Review' }).click();
  await editor.webview().getByRole('button', { name: 'Always Allow This Command' }).first().click();
  expect(await Promise.all(answers)).toMatchObject([{ answer: '42' }, { answer: '42' }]);
  await expect(editor.row('Standing approvals')).toBeVisible();
});

test('a desk whose question gets no answer is told why, at once', async () => {
  await editor.talkTo('chief', 'Is it lawful?');
  const exchange = editor.webview().locator('.exchange', { hasText: 'chief asked legal' });
  await expect(exchange).toContainText('out to lunch');
  const heard = () => editor.requests.flatMap(({ calls }) => calls.map(({ text }) => text));
  await expect.poll(heard).toContainEqual(expect.stringContaining('out to lunch'));
});

test("the processes of a round trip are not taken for the user's own sessions", async () => {
  const trip = editor.json('verify', 'chief', 'sourcing');
  await expect
    .poll(() => editor.requests.map(({ prompt }) => prompt).join())
    .toContain('This is a test');
  expect((await running()).filter(({ kind }) => kind === 'session')).toEqual([]);
  await expect(editor.row('Other Sessions')).toHaveCount(0);
  tripSeen.open();
  expect(await trip).toMatchObject({ ok: true });
});

test('the team works on while the editor is closed, and the next window shows what it did', async () => {
  editor.write({
    ...ticket('quote', 'status: open\nowner: sourcing'),
    ...ticket('order', 'status: open\nowner: chief\nblocked_by: [quote]'),
  });
  await editor.command('Desks: Open Board');
  await expect(editor.webview().getByText('Ticket order')).toBeVisible();
  await editor.command('Desks: Start Team');
  await editor.dialog.getByRole('button', { name: 'Start Team' }).click();
  await expect.poll(() => editor.requests.map(ticketOf)).toContain('quote');

  await editor.quit();
  editorGone.open();
  await expect.poll(() => editor.read('queue/order.md')).toContain('status: done');
  const starts = editor.requests.filter((one) => ticketOf(one) && one.calls.length === 0);
  expect(starts.map(ticketOf)).toEqual(['quote', 'order']);

  await editor.launch();
  await editor.command('Desks: Open Board');
  await expect(editor.webview().getByRole('heading', { name: 'Done 2' })).toBeVisible();
  await editor.openSideBar();
  await expect(editor.row('chief').first()).toContainText('idle');
});

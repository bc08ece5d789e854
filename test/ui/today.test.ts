import { agent } from '../support/folder';
import { expect, test, useEditor } from './support/editor';

const warning = 'WARNING: cash runs out on 20 February';
const ticket = (id: string, title: string, fields: string) => ({
  [`queue/${id}.md`]: `---\nid: ${id}\ntitle: ${title}\n${fields}\n---\n`,
});
const finished = `status: done\nowner: cfo\nparent: t1\nfinished: ${new Date().toISOString()}`;
const editor = useEditor({
  files: {
    ...agent('chief'),
    ...agent('cfo'),
    ...ticket('t1', 'Close the year', 'status: open\nowner: chief\ndue: 2020-01-31'),
    ...ticket('t2', 'December close', `${finished}\noutcome: "${warning} <img src=x>"`),
    ...ticket('t3', 'Sign the accounts', 'status: open\nowner: user\ndue: 2099-02-15'),
    ...ticket(
      't4',
      'File the return',
      'status: blocked\nowner: cfo\nparent: t1\nwaiting_on: user\nblocked_reason: Which tax number?',
    ),
  },
});

const today = () => editor.webview();
const part = (name: string) => today().getByRole('region', { name, exact: true });
const box = () => today().getByLabel('Message chief');

test('Today opens from the top of the tree, and counts as the tree and the status do', async () => {
  await editor.resize(1100, 680);
  await editor.openSideBar();
  await expect(editor.row('Today')).toContainText('2 need you');
  await editor.select(editor.row('Today'));
  await expect(part('Needs you').getByRole('region')).toHaveCount(2);
  await expect(editor.row('Needs you')).toContainText('2');
  expect((await editor.json('status')).needs).toHaveLength(2);
  await expect(part('Goals')).toContainText(/1 of 2 done.*late, due January 31, 2020/);
  await expect(part('Done since you last looked')).toContainText(`${warning} <img src=x>`);
});

test('it reads well in every theme, and in a narrow pane', async () => {
  for (const theme of ['light', 'high-contrast', 'high-contrast-light', 'dark'] as const) {
    await editor.theme(theme);
    expect(await editor.accessibilityFaults()).toEqual([]);
    await editor.screenshot(`today-${theme}`);
  }
  await editor.resize(640, 680);
  const overflow = () =>
    today()
      .locator('body')
      .evaluate((body) => body.scrollWidth - body.clientWidth);
  await expect.poll(overflow).toBe(0);
  await editor.screenshot('today-narrow');
  await editor.resize(1100, 680);
});

test('the Enter of an input method sends nothing, and unsent text outlives the tab', async () => {
  await box().fill('예산이 바뀌');
  await box().dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await expect(box()).toHaveValue('예산이 바뀌');
  await editor.command('View: Close All Editors');
  await editor.statusItem('status').click();
  await expect(box()).toHaveValue('예산이 바뀌');
  expect(await editor.json('exchanges')).toEqual([]);
});

test('what waits is answered right there, by keyboard', async () => {
  await editor.command('Desks: Go to the Next That Needs You');
  await expect(part('Sign the accounts')).toBeFocused();
  for (const key of ['Tab', 'Tab', 'Enter']) await editor.page.keyboard.press(key);
  await expect(part('Sign the accounts')).toBeHidden();
  await expect(part('File the return')).toBeFocused();
  expect(editor.read('queue/t3.md')).toContain('status: done');

  await editor.command('Desks: Go to the Next That Needs You');
  await expect(part('File the return')).toBeFocused();
  for (const key of ['Tab', 'Tab']) await editor.page.keyboard.press(key);
  await editor.page.keyboard.type('It is 12-345\n');
  await expect(part('Needs you')).toContainText('Nothing needs you.');
  expect(editor.read('queue/t4.md')).toMatch(/status: open[^]*It is 12-345/);
});

test('what was seen can be put away, and brought back', async () => {
  const done = part('Done since you last looked');
  await done.getByRole('button', { name: 'Mark as Seen' }).click();
  await expect(done).not.toContainText('December close');
  await done.getByRole('button', { name: 'Show earlier results' }).click();
  await expect(done).toContainText('December close');
});

test('asking for changes opens the ticket again', async () => {
  const result = today().getByRole('article', { name: 'December close' });
  await result.getByRole('button', { name: 'Ask for Changes' }).click();
  await expect(result.getByRole('textbox')).toBeFocused();
  await editor.page.keyboard.type('Add the loan');
  await editor.reload();
  await expect(result.getByRole('textbox')).toHaveValue('Add the loan');
  await result.getByRole('textbox').press('Enter');
  await expect(result).toBeHidden();
  expect(editor.read('queue/t2.md')).toMatch(/status: open[^]*Add the loan/);
});

test('a reopened decision is confirmed', async () => {
  const { id } = await editor.json('decide', 'Ship on Fridays', '--why', 'Habit.');
  await editor.json('decide', 'reopen', id, 'The courier is dearer then.');
  await part('Ship on Fridays').getByRole('button', { name: 'Confirm' }).click();
  await expect(part('Ship on Fridays')).toBeHidden();
  expect(await editor.json('decide', 'show', id)).toMatchObject({ status: 'standing' });
});

test("half an answer to a desk's question outlives the tab", async () => {
  await editor.json('send', 'cfo', 'ask user: Which bank?');
  await part('Which bank?').getByRole('textbox').fill('The one on');
  await editor.command('View: Close All Editors');
  await editor.command('Desks: Open Today');
  await expect(part('Which bank?').getByRole('textbox')).toHaveValue('The one on');
});

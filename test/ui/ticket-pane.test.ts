import { agent } from '../support/folder';
import { finish, ticket, ticketOf } from '../support/queue';
import { expect, test, useEditor } from './support/editor';

const byHand =
  '---\r\n# Ask Mina\r\nid: linen\r\ntitle: Buy linen\r\nowner: user\r\ncreated: 2026-01-01\r\n---\r\n\r\nWe need **200 m**.\r\n';
const mine = (id: string, day: number, more = '') =>
  ticket(id, `status: open\nowner: user\ncreated: 2026-01-0${day}${more}`);

const editor = useEditor({
  files: {
    ...agent('chief'),
    ...agent('content'),
    ...agent('sourcing'),
    'queue/linen.md': byHand,
    ...mine('b', 2),
    ...mine('c', 3),
    ...mine('d', 4, '\npriority: high'),
  },
  before: (editor) => editor.json('trust'),
  script: (request) =>
    ticketOf(request) && request.calls.length === 0 ? finish(ticketOf(request)!) : 'Done.',
});

const board = () => editor.webview();
const column = (name: string) => board().getByRole('group', { name, exact: true });
const card = (title: string) => board().locator('.ticket', { hasText: new RegExp(`^${title}`) });
const titles = (name: string) => column(name).locator('.title');
const pane = () => board().getByRole('complementary');
const box = (name: string) => pane().getByRole('textbox', { name, exact: true });
const choice = (name: string) => pane().getByRole('combobox', { name, exact: true });
const button = (name: string) => board().getByRole('button', { name, exact: true });
const press = async (...keys: string[]) => {
  for (const key of keys) await editor.page.keyboard.press(key);
};
const shown = (id: string) => editor.json('queue', 'show', id);

async function lookAt(name: string) {
  for (const theme of ['light', 'high-contrast', 'dark'] as const) {
    await editor.theme(theme);
    expect(await editor.accessibilityFaults()).toEqual([]);
    await editor.screenshot(`${name}-${theme}`);
  }
}

test('a whole ticket is written in the pane, and an unfinished one outlasts the tab', async () => {
  await editor.resize(1100, 680);
  await editor.command('Desks: Open Board');
  await button('New Ticket…').click();
  await expect(box('Title')).toBeFocused();
  await press('Enter');
  await expect(box('Title')).toHaveAccessibleDescription('It is empty.');
  await box('Title').fill('견적 <b>받기</b>');
  await box('Title').dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await box('Title').dispatchEvent('keydown', { key: 'Escape', isComposing: true });
  await box('Description').fill('Ask three mills.');
  const sheet = { name: '가격표.csv', mimeType: 'text/csv', buffer: Buffer.from('a,1\n') };
  await pane().locator('[type=file]').setInputFiles(sheet);
  await expect(pane()).toContainText('가격표.csv');
  await choice('Owner').press('s');
  await press('Enter');
  await pane().getByLabel('Due', { exact: true }).fill('2099-03-01');
  await choice('Goal').fill('ticket c');
  await press('Enter');
  await choice('Blocked by').fill('LINEN');
  await editor.screenshot('ticket-picker');
  await press('Enter');
  await box('Done when').fill('They are compared');
  await box('Check').fill('test -s quotes.md');
  await lookAt('ticket-new');

  await editor.command('View: Close All Editors');
  await editor.command('Desks: Open Board');
  await button('New Ticket…').click();
  await expect(box('Description')).toHaveValue('Ask three mills.');
  await press('Control+Enter');
  await expect(card('견적 <b>받기</b>')).toBeFocused();
  const [{ id }] = await editor.json('queue', 'search', 'three mills');
  await expect(card('견적')).toContainText(id);
  expect(await shown(id)).toMatchObject({
    owner: 'sourcing',
    due: '2099-03-01',
    parent: 'c',
    blockedBy: ['linen'],
    doneWhen: 'They are compared',
    check: 'test -s quotes.md',
    body: expect.stringMatching(/Ask three mills\.\n\n📎 \[가격표\.csv]/),
  });
  await press('Enter');
  await expect(pane()).toContainText('Ask three mills.');
  await lookAt('ticket-pane');
});

test('a dropdown saves on choosing, and Escape cancels', async () => {
  await card('Buy linen').click();
  await choice('Owner').press('ArrowDown');
  await press('ArrowDown', 'Escape');
  await expect(choice('Owner')).toHaveJSProperty('value', 'user');
  await press('ArrowDown', 'Tab');
  await choice('Priority').press('ArrowDown');
  await pane().getByRole('heading', { name: 'Buy linen' }).click();
  await expect(choice('Priority')).toHaveJSProperty('value', 'normal');
  expect(editor.read('queue/linen.md')).toBe(byHand);
  await choice('Owner').press('ArrowDown');
  await press('ArrowDown', 'Enter');
  await expect.poll(() => editor.read('queue/linen.md')).toBe(byHand.replace('user', 'content'));
  await choice('Owner').click();
  await pane().getByRole('option', { name: 'you' }).click();
  await expect.poll(() => editor.read('queue/linen.md')).toBe(byHand);
});

test('an edit changes only its own bytes, a refusal shows at its field, and a comment is kept', async () => {
  await button('Edit').click();
  await box('Description').fill('We need **300 m**.');
  await editor.screenshot('ticket-edit');
  await button('Save').click();
  await expect(pane().locator('strong')).toHaveText('300 m');
  expect(editor.read('queue/linen.md')).toBe(byHand.replace('200', '300'));
  await choice('Blocked by').fill('견적');
  await press('Enter');
  await expect(choice('Blocked by')).toHaveAccessibleDescription(/wait for each other/);
  await box('Comment or amend').fill('Pre-washed, please.');
  await press('Enter');
  await expect(pane().getByRole('article')).toContainText('Pre-washed, please.');
  await editor.screenshot('ticket-comment');
  await press('Escape');
  await expect(card('Buy linen')).toBeFocused();
});

test('what was changed elsewhere in the same place is pointed out before it is saved over', async () => {
  const withText = (text: string) => editor.read('queue/linen.md').replace(/We need .*/, text);
  editor.write({ 'queue/linen.md': withText('We need 300 m.\r\nBy March.') });
  await card('Buy linen').click();
  await expect(pane()).toContainText('By March.');
  await button('Edit').click();
  await box('Title').fill('Buy linen now');
  await box('Description').fill('We need 400 m.\nBy March.');
  editor.write({ 'queue/linen.md': withText('We need 500 m.') });
  await expect(box('Description')).toHaveAccessibleDescription(/same lines.*We need 500 m/);
  await expect(box('Description')).toHaveValue('We need 400 m.\nWe need 500 m.\nBy March.');
  editor.write({
    'queue/linen.md': editor.read('queue/linen.md').replace('Buy linen', 'Buy hemp'),
  });
  await expect(box('Title')).toHaveAccessibleDescription(/changed elsewhere.*Buy hemp/);
  await button('Save').click();
  await expect(pane()).toContainText('Nothing is saved yet.');
  await editor.screenshot('ticket-clash');
  expect(await shown('linen')).toMatchObject({ title: 'Buy hemp' });
  await box('Title').fill('Buy linen');
  await box('Description').fill('We need 450 m.\nBy March.');
  await button('Save').click();
  await expect(pane().getByRole('heading', { name: 'Buy linen' })).toBeVisible();
  expect((await shown('linen')).body).toMatch(/^\s*We need 450 m\.\s+By March\./);
  await press('Escape');
});

test('cards are ordered by drag and by key, moved from their menu, and moved back', async () => {
  const first = ['Ticket d', 'Buy linen', 'Ticket b', 'Ticket c', /견적/];
  await expect(titles('Open')).toHaveText(first);
  await card('Ticket b').dragTo(card('Buy linen'), { targetPosition: { x: 30, y: 4 } });
  await expect(titles('Open').nth(1)).toHaveText('Ticket b');
  await card('Ticket b').press('Shift+ArrowUp');
  await expect(board().getByRole('status')).toContainText('Its priority is now High.');
  expect((await editor.json('queue', 'list'))[0]).toMatchObject({ id: 'b', priority: 'high' });

  await press('Shift+F10');
  await expect(board().getByRole('menuitem', { name: 'Show Details' })).toBeFocused();
  expect(await editor.accessibilityFaults()).toEqual([]);
  await editor.screenshot('ticket-menu');
  await press('Escape');
  await card('Ticket b').click({ button: 'right' });
  await board().getByRole('menuitem', { name: 'Move to Dropped' }).click();
  await expect(titles('Dropped')).toHaveText(['Ticket b']);
  await button('Undo').click();
  await expect(titles('Open').first()).toHaveText('Ticket b');
  await expect(card('Ticket b')).toBeFocused();
  await press('Control+z');
  await expect(titles('Open').first()).toHaveText('Ticket d');
  await press('Control+z');
  await expect(titles('Open')).toHaveText(first);
  expect(await shown('b')).toMatchObject({ status: 'open', priority: 'normal' });
  expect(editor.read('queue/b.md')).not.toContain('order');
});

test('the keys keep working after a click, and after a move out of the filter', async () => {
  await card('Ticket d').click();
  await press('ArrowDown');
  await expect(card('Buy linen')).toBeFocused();
  await expect(pane().getByRole('heading', { name: 'Buy linen' })).toBeVisible();
  await board().getByRole('combobox', { name: 'Show' }).click();
  await board().getByRole('option', { name: 'Waiting for you' }).click();
  await card('Ticket d').press('6');
  await expect(card('Buy linen')).toBeFocused();
  await press('Escape');
  await expect(pane()).toBeHidden();
});

test('on a started team, a typed ticket comes into view and waits until it is written', async () => {
  for (let n = 10; n < 50; n++) editor.write(mine(`n${n}`, 5));
  await editor.json('up');
  await expect(board().getByText('The team is started')).toBeVisible();
  const add = board().getByRole('textbox', { name: 'Add a ticket' });
  await add.fill('Write the post');
  await press('Enter');
  await expect(card('Write the post')).toBeInViewport();
  await expect(add).toBeFocused();
  await editor.screenshot('ticket-held');
  await card('Write the post').click();
  await choice('Owner').press('c');
  await press('ArrowDown', 'Enter');
  await button('Add a description or files').click();
  await expect(box('Description')).toBeFocused();
  await editor.page.keyboard.type('Keep it short.');
  await editor.screenshot('ticket-held-pane');
  const sheet = { name: 'big.csv', mimeType: 'text/csv', buffer: Buffer.alloc(9e6, 'a,1\n') };
  await pane().locator('[type=file]').setInputFiles(sheet);
  await press('Escape', 'Escape');
  await expect(card('Write the post')).toContainText('It has unsaved changes.');
  await editor.screenshot('ticket-unsaved');
  await card('Write the post').click();
  await button('Remove big.csv').click();
  await box('Description').focus();
  await press('Control+Enter');
  await expect(pane().locator('.markdown')).toHaveText('Keep it short.');
  expect(editor.requests).toEqual([]);
  await press('Escape');
  await expect(titles('Done')).toHaveText(['Write the post']);
  expect(editor.requests[0]!.prompt).toContain('Keep it short.');
  await editor.json('down');
});

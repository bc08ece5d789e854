import { agent } from '../support/folder';
import { askDesk, call, questionId } from '../support/office';
import { finish, isRouting, ticketOf, update } from '../support/queue';
import { expect, test, useEditor } from './support/editor';

const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString();
const page = (id: string, title: string, fields: string, body = '') => ({
  [`queue/${id}.md`]: `---\nid: ${id}\ntitle: ${title}\ncreated: ${daysAgo(id.length / 2)}\n${fields}\n---\n${body}`,
});
const byHand =
  '---\r\n# Ask Mina first\r\nid: photos\r\ntitle: Shoot the spring photos\r\nstatus: To Do\r\nassignee: @user\r\nodd:  010\r\n---\r\n';

const editor = useEditor({
  files: {
    ...agent('chief'),
    ...agent('sourcing'),
    ...agent('content'),
    ...page(
      'quote',
      'Get three quotes for linen',
      'status: open\npriority: urgent\ndone_when: Three quotes are compared\ncheck: test -f queue/quote.md',
      'We need **200 m** by March.\n\n- natural\n- pre-washed\n',
    ),
    ...page(
      'post',
      '봄 신상품 소개 글 쓰기',
      'status: open\nowner: content\npriority: high\nblocked_by: [quote]',
    ),
    ...page(
      'customs',
      '通関書類を提出する',
      'status: blocked\nowner: sourcing\nblocked_reason: The licence number is missing.\nwaiting_on: user',
    ),
    ...page('logo', 'Choose a logo', 'status: done\nowner: content\nverified: false'),
    ...page('fair', 'Visit the autumn fair', 'status: Icebox\npriority: low'),
    'queue/photos.md': byHand,
  },
  before: (editor) => editor.json('trust'),
  script(request) {
    const [id, question] = [ticketOf(request), questionId(request)];
    const answer = 'Buy from Mill B: it is the only one that pre-washes.';
    const steps = [
      question && call('mcp__desks__reply', { id: question, answer }),
      isRouting(request) && update('quote', { owner: 'sourcing' }),
      id === 'quote' && askDesk('chief', 'Which mill do we buy from?'),
      id && finish(id),
    ].filter((step) => typeof step === 'object');
    return steps[request.calls.length] ?? 'Done.';
  },
});

const board = () => editor.webview();
const column = (name: string) => board().getByRole('group', { name, exact: true });
const card = (title: string) => board().getByRole('button', { name: title });
const cardIn = (name: string, title: string) => column(name).getByRole('button', { name: title });

test('the board shows every ticket, why one is blocked, and unknown statuses', async () => {
  await editor.command('Desks: Open Board');
  await expect(cardIn('Open', '봄 신상품')).toContainText('Waits for quote');
  await expect(cardIn('Blocked', '通関書類')).toContainText('waiting on you');
  await expect(cardIn('Icebox', 'autumn fair')).toBeAttached();
  await expect(board().getByRole('heading', { name: 'Open 3' })).toBeVisible();
  for (const theme of ['light', 'high-contrast', 'high-contrast-light', 'dark'] as const) {
    await editor.theme(theme);
    expect(await editor.accessibilityFaults()).toEqual([]);
    await editor.screenshot(`queue-${theme}`);
  }
  await editor.openSideBar();
  await editor.expand(editor.row('sourcing'));
  await editor.screenshot('queue-board');
});

test('dragging a card, or Shift and an arrow, changes only its status', async () => {
  await card('spring photos').dragTo(column('Doing'));
  await expect
    .poll(() => editor.read('queue/photos.md'))
    .toBe(byHand.replace('To Do', 'In Progress'));
  await cardIn('Doing', 'spring photos').press('Shift+ArrowLeft');
  await expect(cardIn('Open', 'spring photos')).toBeFocused();
  expect(editor.read('queue/photos.md')).toBe(byHand);
  await editor.page.keyboard.press('4');
  await expect(cardIn('In review', 'spring photos')).toBeFocused();
  await editor.page.keyboard.press('1');
  await expect(cardIn('Open', 'spring photos')).toBeFocused();
  expect(editor.read('queue/photos.md')).toBe(byHand);
  await editor.page.keyboard.press('ArrowUp');
  await expect(card('봄 신상품')).toBeFocused();
});

test('Escape right after Enter closes the ticket again, and returns to its card', async () => {
  await editor.page.keyboard.press('Enter');
  await editor.page.keyboard.press('Escape');
  await expect(board().getByRole('complementary')).toBeHidden();
  await expect(card('봄 신상품')).toBeFocused();
});

test('a filter narrows the board', async () => {
  await board().getByRole('combobox', { name: 'Show' }).click();
  await editor.screenshot('queue-filter');
  await board().getByRole('option', { name: 'Urgent or high' }).click();
  await expect(board().locator('.ticket')).toHaveText([/three quotes/, /봄 신상품/]);
});

test('quick add lifts the filter and waits for the end of a composition, and search reads whole tickets', async () => {
  const add = board().getByRole('textbox', { name: 'Add a ticket' });
  await add.fill('견적');
  await add.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await expect(add).toHaveValue('견적');
  await add.fill('견적 <b>보내기</b>');
  await add.press('Enter');
  await card('견적 <b>보내기</b>').dragTo(column('In review'));
  await expect(cardIn('In review', '견적')).toBeVisible();

  const search = board().getByRole('textbox', { name: 'Search tickets' });
  await search.fill('PRE-WASHED');
  await expect(board().locator('.ticket')).toHaveText([/three quotes/]);
  await search.press('Escape');
});

test('a ticket with unsaved typing is not overwritten', async () => {
  await editor.openFile('photos.md');
  await editor.page.keyboard.type('x');
  await expect
    .poll(async () => (await editor.cli('queue', 'update', 'photos', '--note', 'Hello')).stderr)
    .toContain('unsaved');
  await editor.command('View: Revert and Close Editor');
});

test('an idle team calls no model; once started, each event wakes the next desk', async () => {
  await editor.openSideBar();
  expect(editor.requests).toEqual([]);
  await editor.command('Desks: Start Team');
  await expect(editor.dialog).toContainText('chief routes: Get three quotes for linen');
  await editor.dialog.getByRole('button', { name: 'Start Team' }).click();
  await expect(cardIn('Done', 'three quotes')).toContainText('check passed');
  await expect(cardIn('Done', '봄 신상품')).toContainText('unverified');
});

test('talk becomes a decision in one click, and is Markdown in the repository', async () => {
  await editor.expand(editor.row('sourcing'));
  await editor.select(editor.row('通関書類を提出する').first());
  await expect(board().getByRole('complementary')).toContainText('licence number');
  await editor.page.keyboard.press('Control+b');
  await card('Get three quotes').click();
  const detail = board().getByRole('complementary');
  await expect(detail.locator('.markdown strong')).toHaveText('200 m');
  await expect(detail).toContainText('Which mill do we buy from?');
  expect(await editor.accessibilityFaults()).toEqual([]);
  await editor.screenshot('queue-detail');

  await detail.getByRole('button', { name: 'Record as Decision' }).click();
  await board().getByRole('tab', { name: 'Decisions 1' }).click();
  await board().getByText('Buy from Mill B').click();
  await board().getByRole('button', { name: 'Reopen…' }).click();
  await editor.answer('What evidence', 'Mill C now pre-washes too.');
  await expect(board().getByText('reopened · you')).toBeVisible();
  const [{ file }] = await editor.json('decide', 'list');
  expect(editor.read(file)).toMatch(/only one that pre-washes[^]*Mill C/);
  expect(await editor.accessibilityFaults()).toEqual([]);
  await editor.screenshot('queue-decisions');
  await editor.json('down');
});

test('lanes reassign by dragging, and a narrow pane shows one thing at a time', async () => {
  await board().getByRole('tab', { name: 'Tickets' }).click();
  await board().getByRole('button', { name: 'Close' }).click();
  await board().getByRole('checkbox', { name: 'Lanes by desk' }).click();
  await card('견적').dragTo(column('content, In review'));
  await expect(cardIn('content, In review', '견적')).toBeVisible();
  await editor.screenshot('queue-lanes');
  await board().getByRole('checkbox', { name: 'Lanes by desk' }).click();

  await editor.resize(560);
  await editor.screenshot('queue-narrow');
  await card('spring photos').click();
  await expect(column('Open')).toBeHidden();
  await board().getByRole('complementary').press('Escape');
  await expect(card('spring photos')).toBeFocused();
  await editor.resize(1280);
});

test('a long column follows its files, and keeps its scroll position and focus', async () => {
  for (let n = 100; n < 400; n++) editor.write(page(`n${n}`, `Number ${n}`, 'status: open'));
  await expect(board().getByRole('heading', { name: 'Open 301' })).toBeVisible();
  expect(await board().locator('.ticket').count()).toBeLessThan(60);
  await card('Number 100').press('End');
  await editor.page.keyboard.press('ArrowUp');
  await expect(card('Number 399')).toBeFocused();
  await expect(card('Number 399')).toBeInViewport();

  editor.write({ 'queue/torn.md': '---\n<<<<<<< HEAD\nstatus: done\n---\n' });
  await expect(cardIn('Unreadable', 'torn')).toContainText('merge conflict');
  await expect(card('Number 399')).toBeFocused();
  await expect(card('Number 399')).toBeInViewport();
});

test('Report writes a page from the records', async () => {
  await editor.command('Desks: Write Report');
  await editor.pick('This week');
  await expect(editor.webview().getByRole('heading', { name: 'Done (2)' })).toBeVisible();
  await editor.screenshot('queue-report');
});

import { agent } from '../support/folder';
import { finish, ticketOf } from '../support/queue';
import { expect, test, useEditor } from './support/editor';

const page = (id: string, title: string, fields: string) => ({
  [`queue/${id}.md`]: `---\nid: ${id}\ntitle: ${title}\n${fields}\n---\n`,
});

const editor = useEditor({
  files: {
    ...agent('chief'),
    ...agent('sourcing'),
    ...agent('content'),
    ...page('apron', 'Launch the linen apron', 'owner: user\ndue: 2099-03-01'),
    ...page(
      'mill',
      'Find a mill',
      'owner: sourcing\nparent: apron\nstatus: done\noutcome: Mill B pre-washes.',
    ),
    ...page(
      'price',
      'Set the price',
      'owner: sourcing\nparent: apron\nstatus: blocked\nwaiting_on: user\nblocked_reason: Which margin do you want?',
    ),
    ...page('post', 'Write the announcement', 'owner: content\nparent: apron\nblocked_by: [price]'),
    ...page('order', 'Order the samples', 'owner: user\ndue: 2026-02-15'),
    'queue/decisions/d1.md': '---\nid: d1\ntitle: Buy from Mill A\nstatus: reopened\n---\n',
  },
  before: (editor) => editor.json('trust'),
  script: (request) =>
    ticketOf(request) && request.calls.length === 0 ? finish(ticketOf(request)!) : 'Done.',
});

const board = () => editor.webview();
const card = (title: string) => board().locator('.ticket', { hasText: new RegExp(`^${title}`) });
const detail = () => board().getByRole('complementary');

test('the board and the tree show a goal with its progress, date and cost, and what is late', async () => {
  await editor.command('Desks: Open Board');
  await expect(card('Launch')).toContainText(/1 of 3 done.*\$0.*due 2099-03-01/);
  await expect(card('Order')).toContainText('late, due 2026-02-15');
  await editor.openSideBar();
  await editor.expand(editor.row('Board'));
  await expect(editor.row('Launch the linen apron')).toContainText('1 of 3 done');
  await editor.expand(editor.row('Launch the linen apron'));
  await editor.screenshot('goals-board');
  await editor.page.keyboard.press('Control+b');
  await card('Launch').click();
  await expect(detail().getByRole('button', { name: 'Find a mill' })).toBeVisible();
  for (const theme of ['light', 'dark'] as const) {
    await editor.theme(theme);
    expect(await editor.accessibilityFaults()).toEqual([]);
    await editor.screenshot(`goals-${theme}`);
  }
});

test('a goal is paused, amended, given another date and resumed', async () => {
  await detail().getByRole('button', { name: 'Pause' }).click();
  await expect(card('Write')).toContainText('Paused with its goal');
  await detail().getByRole('textbox', { name: 'Amend' }).fill('Spend only $500.');
  await detail().getByRole('textbox', { name: 'Amend' }).press('Enter');
  await expect(detail().getByRole('article')).toContainText('Spend only $500.');
  await detail().getByLabel('Due', { exact: true }).fill('2099-04-01');
  await detail().getByLabel('Due', { exact: true }).press('Enter');
  await expect(card('Launch')).toContainText('due 2099-04-01');
  await detail().getByRole('button', { name: 'Resume' }).click();
  await expect(card('Write')).toContainText('Waits for price');
  await detail().getByRole('button', { name: 'Close' }).click();
});

test('a reply on a blocked card resumes it', async () => {
  await editor.json('up');
  const reply = board().getByRole('textbox', { name: 'Reply to "Set the price"' });
  await reply.fill('40%');
  await reply.press('Enter');
  await expect(card('Launch')).toContainText('3 of 3 done');
  expect(editor.requests[0]!.prompt).toMatch(/user: 40%[^]*Spend only \$500/);
  await editor.json('down');
});

test('a reopened decision is confirmed, replaced and withdrawn', async () => {
  await board().getByRole('tab', { name: 'Decisions 1' }).click();
  await board().getByText('Buy from Mill A').click();
  await editor.screenshot('goals-decision');
  await board().getByRole('button', { name: 'Confirm' }).click();
  await expect(board().getByText('standing ·')).toBeVisible();
  await board().getByRole('button', { name: 'Replace…' }).click();
  await editor.answer('What is decided in place', 'Buy from Mill B');
  await editor.answer('Why?', 'It pre-washes.');
  await editor.pick('Yes, they were checked');
  await expect(board().getByText('replaced ·')).toBeVisible();
  await board().getByText('Buy from Mill B', { exact: true }).click();
  await board().getByRole('button', { name: 'Withdraw' }).click();
  await expect(board().getByText('withdrawn ·')).toBeVisible();
});

import { agent } from '../support/folder';
import { expect, test, useEditor } from './support/editor';
import { choose } from './support/forms';

const editor = useEditor({
  files: {
    ...agent('chief', 'tools: Read, Grep, Glob'),
    '.claude/agents/support.md':
      '---\nname: support\ndescription: Send work about refunds, returns to this desk.\ndesk:\n  writes: [support/**]\n---\n',
    '.claude/agents/shop.md':
      '---\nname: shop\ndescription: Orders.\ntools: Read # enough\n---\n\nBe brief.\n',
    'desks/shop/HANDOFF.md': '# Handoff\n\n- Acme is late.\n',
  },
  before: () => editor.json('trust'),
});

const config = () => JSON.parse(editor.read('.claude/desks.json'));
const button = (name: string) => editor.webview().getByRole('button', { name, exact: true });
const field = (label: string) => editor.webview().getByLabel(label, { exact: true });

async function looksRight(name: string, inEachTheme = false): Promise<void> {
  expect(await editor.accessibilityFaults()).toEqual([]);
  await editor.screenshot(name);
  for (const theme of inEachTheme ? (['light', 'high-contrast', 'dark'] as const) : []) {
    await editor.theme(theme);
    expect(await editor.accessibilityFaults()).toEqual([]);
    await editor.screenshot(`${name}-${theme}`);
  }
}

test('a first job is made from the empty list, and says what would keep it from running', async () => {
  await editor.resize(1100, 680);
  await editor.openSideBar();
  await editor.select(editor.row('New Job…'));
  const form = editor.webview();
  await field('Name').fill('주문 요약');
  await choose(form, 'Schedule', 'Every week');
  await form.getByRole('checkbox', { name: 'Thu' }).click();
  await button('Add a Time').click();
  await field('Time 2').fill('17:30');
  await expect(form.getByText('It runs every Monday, Thursday at 9:00, 17:30.')).toBeVisible();
  await expect(form.getByText(/^Next: /)).toBeVisible();
  await button('Create Job').click();
  await expect(field('What it is to do')).toBeFocused();
  await editor.page.keyboard.insertText("Sum up this week's orders.");
  await looksRight('job-form', true);

  await field('When files arrive or change in').fill('inbox/*.csv');
  await form.getByRole('checkbox', { name: 'Use the web' }).click();
  await expect(form.getByText('chief does not have WebSearch, WebFetch')).toBeVisible();
  await field('Save its answer as').fill('support/orders.md');
  await expect(form.getByText('which belongs to support')).toBeVisible();
  await looksRight('job-form-obstacles');
  await field('Save its answer as').fill('reports/{date}.md');
  await editor.page.keyboard.press('Enter');

  await expect(editor.dialog).toContainText('The team is stopped');
  await expect(editor.dialog).toContainText('Tools: Read files, Use the web');
  await editor.screenshot('job-form-approval');
  await editor.dialog.getByRole('button', { name: 'Approve', exact: true }).click();
  await expect(editor.row('주문 요약')).toContainText('every Monday, Thursday');
  expect(config().jobs['주문 요약'].on).toEqual({
    files: ['inbox/*.csv'],
    cron: ['0 9 * * 1,4', '30 17 * * 1,4'],
  });
});

test('a desk that has a job is refused before anything is asked', async () => {
  await editor.contextAction(editor.row('chief'), 'Remove Desk…');
  await expect(editor.page.getByText('First give its jobs to another desk').first()).toBeVisible();
  await expect(editor.dialog).toBeHidden();
  await editor.command('Notifications: Clear All Notifications');
});

test('a save keeps what changed on disk meanwhile, and a job can be deleted', async () => {
  await editor.contextAction(editor.row('주문 요약'), 'Edit Job…');
  await field('Budget for a run (US$)').fill('１.5');
  await choose(editor.webview(), 'Schedule', 'No schedule');
  await field('Save its answer as').fill('mine.md');
  const changes = ['-p', 'By another hand.', '--files', '', '--output', 'theirs.md'];
  await editor.json('jobs', 'edit', '주문 요약', ...changes);
  await expect(field('Save its answer as')).toHaveAccessibleDescription(/elsewhere.*theirs\.md/);
  await button('Save').click();
  await expect(editor.webview().getByText('Nothing is saved yet.')).toBeVisible();
  await editor.screenshot('job-form-clash');
  await button('Save').click();
  await expect(editor.tab('Job: 주문 요약')).toBeHidden();
  expect(config().jobs['주문 요약']).toMatchObject({ prompt: 'By another hand.', budgetUsd: 1.5 });
  expect(config().jobs['주문 요약'].on).toBeUndefined();

  await editor.contextAction(editor.row('주문 요약'), 'Edit Job…');
  await button('Delete Job…').click();
  await editor.dialog.getByRole('button', { name: 'Delete' }).click();
  await expect(editor.row('New Job…')).toBeVisible();
});

test('New Job opens empty again', async () => {
  await editor.command('Desks: New Job…');
  await expect(field('Name')).toHaveValue('');
  await field('Name').fill('dropped');
  await button('Cancel').click();
  await expect(editor.tab('New Job')).toBeHidden();
  await editor.command('Desks: New Job…');
  await expect(field('Name')).toHaveValue('');
  await field('Name').press('Escape');
});

test('a desk is changed and renamed, and its handoff and conversation follow', async () => {
  await (await editor.conversation('shop')).fill('Not sent yet');
  await button('Edit Desk…').click();
  const form = editor.webview();
  await field('Description').fill('Refunds and returns.');
  await expect(form.getByText('It competes with "support"')).toBeVisible();
  await choose(form, 'Model', 'haiku');
  await field('Daily cap (US$)').fill('five');
  await form.getByRole('checkbox', { name: 'Write files' }).click();
  await field('Its own files').fill('orders/**');
  await button('Save').click();
  await expect(field('Daily cap (US$)')).toBeFocused();
  await field('Daily cap (US$)').fill('5');
  await field('Instructions').fill('Be kind.');
  editor.write({
    '.claude/agents/shop.md': `${editor.read('.claude/agents/shop.md')}Never pay.\n`,
  });
  await expect(field('Instructions')).toHaveValue('Be kind.\nNever pay.');
  await field('Name').fill('주문');
  await looksRight('desk-form', true);
  await editor.page.keyboard.press('Enter');
  await expect(editor.tab('Desk: shop')).toBeHidden();
  expect(editor.read('.claude/agents/주문.md')).toBe(
    '---\nname: 주문\ndescription: Refunds and returns.\ntools: Read, Write, Edit # enough\nmodel: haiku\ndesk:\n  writes: [orders/**]\n  dailyUsd: 5\n---\n\nBe kind.\nNever pay.\n',
  );
  expect(editor.read('desks/주문/HANDOFF.md')).toContain('Acme is late.');
  await expect(field('Message 주문')).toHaveValue('Not sent yet');
  await expect(editor.tab('shop')).toBeHidden();
});

test('a desk is made with the keyboard alone', async () => {
  await editor.command('Desks: New Desk…');
  await expect(field('Name')).toBeFocused();
  const { keyboard } = editor.page;
  await keyboard.type('press');
  await keyboard.press('Tab');
  await keyboard.type('journalists, announcements');
  await looksRight('desk-form-new');
  await keyboard.press('Enter');
  await expect(editor.row('press')).toBeVisible();
  expect(editor.read('.claude/agents/press.md')).toContain('Send work about journalists');
});

test('a gate rule is added and removed', async () => {
  await editor.command('Desks: Edit Gate Rules…');
  await field('Command').fill('trade.py --live');
  await choose(editor.webview(), 'Kind', 'Payment');
  await button('Add Rule').click();
  await expect(button('Remove trade.py --live')).toBeVisible();
  await expect(field('Command')).toHaveValue('');
  expect(config().gate.rules).toEqual([{ command: 'trade.py --live', kind: 'payment' }]);
  await looksRight('gate-rules');
  await button('Remove trade.py --live').click();
  await editor.dialog.getByRole('button', { name: 'Remove' }).click();
  await expect.poll(() => config().gate.rules).toEqual([]);
});

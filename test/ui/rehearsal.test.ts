import { layOutBusySample } from '../support/busy-sample';
import { expect, test, useEditor } from './support/editor';

// What a rehearsal offers beyond the tour.
const editor = useEditor({
  env: { DESKS_REHEARSAL: '1' },
  before: ({ folder }) => layOutBusySample(folder),
});
test.afterAll(() => expect(editor.requests).toEqual([]));

const tour = () => editor.webview(0, 'vscode.markdown');
const page = () => editor.webview(0, 'desks');
const button = (name: string) => page().getByRole('button', { name, exact: true });
const column = (name: string) => page().getByRole('group', { name, exact: true });

test('the board opens beside the tour', async () => {
  await expect(tour().getByRole('heading', { name: 'A two-minute tour' })).toBeVisible();
  await expect(editor.row('sourcing')).toContainText('asleep');
  await editor.command('Desks: Open Board');
  await expect(column('Open')).toContainText('Get quotes');
  await expect(page().getByRole('tab', { name: 'Decisions' })).toContainText('1');
});

test('once started, the team routes a ticket, and its check waits for leave to run', async () => {
  await button('Start Team').click();
  await editor.dialog.getByRole('button', { name: 'Trust, but Ask Before Edits' }).click();
  await expect(editor.row("sourcing: Run a ticket's check")).toBeVisible({ timeout: 90_000 });
  await expect(column('Doing')).toContainText('Get quotes');
  await expect(button('Start Team')).toBeHidden();
});

test("a desk's conversation shows its ticket and whom it asked, and the tour stays in sight", async () => {
  await editor.select(editor.row('sourcing'));
  const ticket = page().locator('.message', { hasText: 'New ticket' });
  await expect(ticket).toContainText('Done when: Three quotes');
  await expect(ticket).not.toContainText('[doing');
  await ticket.getByText('What the desk was told').click();
  await expect(ticket).toContainText('t1 [doing');
  await expect(page().locator('.exchange', { hasText: 'sourcing asked growth' })).toContainText(
    'growth (rehearsal) has read',
  );
  await expect(page().locator('.tool summary').first()).toContainText('Finish the ticket');
  await expect(tour().getByRole('heading', { name: 'A two-minute tour' })).toBeVisible();
  expect(await editor.accessibilityFaults(1)).toEqual([]);
});

test('the check passes, and the conversation leads to the ticket on the board', async () => {
  await button('Allow This Check').click();
  // The rows of the tree, and the end of the page, move until both of these have come.
  await expect(editor.row('content: Approve a plan')).toBeVisible({ timeout: 90_000 });
  await expect(editor.row(/The handoff of sourcing/)).toBeVisible();
  await button('Get quotes from hojicha suppliers').click();
  await expect(page().getByRole('complementary', { name: 'Ticket' })).toContainText('check passed');
});

test('an exchange that is picked in the tree gets the focus, whatever the filter was', async () => {
  await editor.command('Desks: Show Exchanges');
  await page().getByLabel('Filter by desk or text').fill('coffee');
  await editor.expand(editor.row('Exchanges'));
  await editor.select(editor.row('sourcing → growth'));
  await expect(page().getByRole('region', { name: 'sourcing → growth' })).toBeFocused();
});

test("a post waits for the user, with the gatekeeper's advice", async () => {
  await editor.select(editor.row('content: Approve a plan'));
  const plan = page().getByRole('region', { name: 'Approve a plan' });
  await expect(plan).toContainText('gate recommends approval');
  await expect(plan).not.toContainText('request_approval');
  await button('Approve Once').click();
});

test("another app's result reaches the desk that asked for it", async () => {
  await expect(editor.statusItem('monitors')).toHaveText('1 monitor');
  await editor.command('Notifications: Clear All Notifications');
  await button('Copy').click();
  await expect.poll(() => editor.clipboard()).toContain('ops/active/cowork-pending.md');

  await editor.select(editor.row(/^Read the hojicha announcement/));
  const lines = 'status: completed\nreview_output: ops/results/review.md';
  await editor.text.getByText('pending', { exact: true }).click();
  await editor.page.keyboard.press('End');
  await editor.page.keyboard.press('Shift+Home');
  await editor.page.keyboard.insertText(lines);
  await editor.page.keyboard.press('ControlOrMeta+s');
  await expect(editor.statusItem('monitors')).toBeHidden();
  await expect
    .poll(async () => JSON.stringify(await editor.json('exchanges')))
    .toContain('caffeine');
  await expect(editor.row(/^content: Paste this/)).toBeHidden();
});

test('a long handoff is distilled, and the offer to do so goes away', async () => {
  const offer = editor.row(/The handoff of sourcing/);
  await expect(offer).toBeVisible();
  await editor.contextAction(editor.row('sourcing'), 'Distill Handoff');
  const result = page().getByRole('region', { name: 'Result' });
  await expect(button('Apply')).toBeVisible();
  await expect(result).toBeHidden();
  await page().getByRole('tab', { name: 'Result' }).click();
  await expect(result).toContainText('Never place an order');
  await button('Apply').click();
  await expect(page().getByText('The rest is in')).toBeVisible();
  await expect(offer).toBeHidden();
});

test('a round trip is proved', async () => {
  await editor.command('Desks: Verify Round Trip');
  await editor.answer('Which desk asks?', 'chief');
  await editor.answer('Whom does chief ask?', 'growth');
  const trip = page().getByRole('region', { name: 'chief → growth' });
  await expect(trip.getByRole('status')).toHaveText('Proved', { timeout: 60_000 });
});

test('the pages of the tour fit a narrow pane', async () => {
  await editor.resize(960);
  for (const title of ['Show Round Trips', 'Show Exchanges', 'Open Team Page']) {
    await editor.command(`Desks: ${title}`);
    await expect(page().getByRole('heading', { level: 1 })).toHaveText(
      new RegExp(title.split(' ')[1]!),
    );
    const overflowing = page().locator('body, .card, .chart');
    await expect
      .poll(() =>
        overflowing.evaluateAll(
          (all) => all.filter((one) => one.scrollWidth > one.clientWidth).length,
        ),
      )
      .toBe(0);
  }
  await editor.resize();
});

test('the job runs, and the audit counts each call once', async () => {
  await editor.inlineAction(editor.row('weekly-summary'), 'Run Job…');
  await expect(editor.text).toContainText('Sum up the week');
  await editor.command('Desks: Audit Team');
  const used = editor
    .webview(1, 'vscode.markdown')
    .getByRole('listitem')
    .filter({ hasText: 'request_approval' });
  await expect(used).not.toContainText('mcp__');
  expect((await used.innerText()).match(/request_approval ×\d+/g)).toEqual(['request_approval ×1']);
});

test('the order at the end of the tour finds a git repository', async () => {
  await editor.select(editor.row('platform'));
  await page().getByLabel('Message platform').fill('run: git status');
  await page().getByLabel('Message platform').press('Enter');
  await expect(page().getByRole('region', { name: 'Conversation' })).toContainText(
    'On branch main',
  );
});

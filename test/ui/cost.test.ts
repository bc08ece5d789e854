import path from 'node:path';
import { addDays, dayOf } from '../../src/base/day';
import { WriteQueue } from '../../src/base/write-queue';
import { Ledger } from '../../src/core/spend/ledger';
import { PlanUse } from '../../src/features/cost/plan-use';
import { agent, writeFiles } from '../support/folder';
import { billed, callUsd, oneMoreStep, pricedModel } from '../support/spending';
import { expect, test, useEditor } from './support/editor';
import { choose } from './support/forms';

const desks = ['chief', 'content', 'growth', 'legal', 'platform', '소싱'];
let isLooping = true;
const model = billed((request) => (isLooping ? oneMoreStep(request) : 'Finished at last.'));

const editor = useEditor({
  files: {
    ...Object.assign({}, ...desks.map((name) => agent(name, `${pricedModel}\ntools: Read, Glob`))),
    ...agent('research', `${pricedModel}\ntools: Glob\ndesk:\n  dailyUsd: 1`),
    'queue/a1-supplier.md': '---\nid: a1\ntitle: Find a second tea supplier\nstatus: done\n---\n',
    '.claude/desks.json': JSON.stringify({
      jobs: {
        digest: { desk: 'chief', prompt: 'Sum up the day.', on: { cron: '0 9 * * 1-5' } },
        runaway: { desk: 'growth', prompt: 'Look everywhere.', budgetUsd: 0.5 },
      },
    }),
  },
  script: model.script,
  // VS Code asks only if a hook or the status line happens to be running.
  settings: { 'terminal.integrated.confirmOnKill': 'never' },
  before({ folder, home, env }) {
    const answered = {
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: [env.ANTHROPIC_API_KEY] },
      projects: { [folder]: { hasTrustDialogAccepted: true } },
    };
    writeFiles(path.join(home, '.claude'), { '.claude.json': JSON.stringify(answered) });
    process.env.DESKS_HOME = env.DESKS_HOME;
    const ledger = new Ledger(folder);
    for (let ago = 26; ago > 0; ago -= ago % 7 === 2 ? 2 : 1) {
      for (const [index, desk] of desks.entries()) {
        const subject = ['job:digest', undefined, 'ticket:a1'][index];
        const usd = ((ago * 7 + index * 13) % 11) / (index + 2);
        const input = { tokens: 1e9, cached: 8.6e8 };
        ledger.add(addDays(dayOf(Date.now()), -ago), { desk, subject, usd, metered: true, input });
      }
    }
    new PlanUse(folder, new WriteQueue()).update([
      { period: 'five-hours', used: 0.84, resetsAt: Date.now() + 2 * 3_600_000 },
      { period: 'week', used: 0.31, resetsAt: Date.now() + 70 * 3_600_000 },
    ]);
    delete process.env.DESKS_HOME;
  },
});

test('an unattended desk that would spend without limit pauses at its cap', async () => {
  await editor.openSideBar();
  await expect(editor.row('Cost today')).toContainText('$0.00 of $25.00, estimated');
  await editor.json('trust');
  await editor.json('send', 'research', 'Look everywhere.');

  await expect(editor.row(/^research: Paused at the daily cap of \$1.00/)).toBeVisible();
  await expect(editor.row('research')).toContainText(/\$1\.\d\d of \$1\.00/);
  expect(model.calls).toBeLessThanOrEqual(4 + 2);
});

test('a job that would spend without limit stops at its budget, and its run is kept', async () => {
  // The tree is still being redrawn for the pause, and would drop a click on a row's button.
  await editor.command('Desks: Run Job…');
  await editor.pick('runaway');
  await expect(editor.toast('runaway: It reached its budget of $0.5')).toBeVisible();
  await editor.expand(editor.row('runaway'));
  await expect(editor.sideBar.getByText(/over budget · \$0\.[69]/)).toBeVisible();
});

test('the cost page charts the estimate by day, desk, ticket and job', async () => {
  await editor.command('Notifications: Clear All Notifications');
  await editor.select(editor.row('Cost today'));
  const page = editor.webview();
  await expect(page.getByText('An estimate')).toBeVisible();
  await expect(page.getByRole('table', { name: 'By ticket' })).toContainText(
    'Find a second tea supplier',
  );
  await expect(page.getByRole('table', { name: 'By job' })).toContainText('runaway');
  await expect(page.getByText('86% of the input')).toBeVisible();
  await expect(page.getByRole('group', { name: 'Five-hour limit' })).toContainText('84% used');
  const { totalUsd, days } = await editor.json('cost', '--days', '30');
  await expect(page.getByRole('heading', { name: `$${totalUsd.toFixed(2)} spent` })).toBeVisible();
  await expect(page.getByRole('group', { name: 'Spend by day' }).getByRole('img')).toHaveCount(
    days.length,
  );
  await editor.screenshot('cost-page');
  for (const theme of ['light', 'dark'] as const) {
    expect(await editor.accessibilityFaults()).toEqual([]);
    await editor.theme(theme);
    await editor.screenshot(`cost-page-${theme}`);
  }
});

test('one click raises the cap, and the work goes on', async () => {
  isLooping = false;
  await editor
    .webview()
    .getByText(/Raise to \$2\.00/)
    .click();
  await expect
    .poll(() => editor.json('exchanges'))
    .toMatchObject([{ answer: 'Finished at last.' }]);
  await expect(editor.row(/^research: Paused/)).toBeHidden();
});

test('what a desk spends in a terminal is in the ledger, and its cap holds there too', async () => {
  const spent = async () => (await editor.json('cost')).byDesk.research;
  const [before, callsBefore] = [await spent(), model.calls];
  const screen = editor.page.locator('.terminal-editor .xterm-rows');
  await editor.json('cost', 'raise', '3', '--desk', 'research');
  await editor.contextAction(editor.row('research'), 'Open in Terminal');
  await expect(screen).toContainText(/research: About \$[\d.]+ spent of the daily cap of \$3\.00/);

  isLooping = true;
  await screen.click({ force: true });
  await editor.page.keyboard.type('Look again.');
  await expect(screen).toContainText('Look again.');
  await editor.page.keyboard.press('Enter');
  await expect(screen).toContainText('research: Paused at the daily cap of $3.00');
  await expect
    .poll(async () => before + (model.calls - callsBefore) * callUsd - (await spent()))
    .toBeCloseTo(0, 3);
  expect(await spent()).toBeLessThan(3 + 3 * callUsd);
  await expect(editor.row('Other Sessions')).toBeHidden();
  await editor.screenshot('cost-terminal');

  isLooping = false;
  await editor.command('Terminal: Kill the Active Terminal in Editor Area');
  await editor.json('cost', 'raise', '100', '--desk', 'research');
  await expect(editor.row(/^research: Paused/)).toBeHidden();
  await editor.select(editor.row('Cost today'));
});

test("the team's cap is changed for good from the page", async () => {
  await editor
    .webview()
    .getByRole('group', { name: 'Team' })
    .getByRole('button', { name: 'Change the daily cap' })
    .click();
  await editor.answer('The most that the team may spend', '$40');
  await expect(editor.row('Cost today')).toContainText('of $40.00');
  expect(JSON.parse(editor.read('.claude/desks.json')).budget).toEqual({ teamDailyUsd: 40 });
});

test('triggers are approved after seeing what they allow', async () => {
  await expect(editor.row('digest')).toContainText('triggers need approval');
  await editor.inlineAction(editor.row('digest'), 'Approve Triggers…');
  await expect(editor.dialog).toContainText('Tools: only reading and searching');
  await editor.dialog.getByRole('button', { name: 'Approve', exact: true }).click();
  await expect(editor.row('digest')).toContainText('Monday to Friday at 9:00');
});

test('a new job is made, scheduled and run without writing JSON, and its answer opens', async () => {
  await editor.command('Desks: New Job…');
  const form = editor.webview();
  await form.getByLabel('Name').fill('주간 요약');
  await form.getByLabel('What it is to do').fill('Sum up the week.');
  await choose(form, 'Desk', 'content');
  await choose(form, 'Schedule', 'Every week');
  await form.getByRole('button', { name: 'Create Job' }).click();
  await expect(editor.dialog).toContainText('Runs: every Monday at 9:00');
  await editor.screenshot('job-approval');
  await editor.dialog.getByRole('button', { name: 'Approve', exact: true }).click();
  await expect(editor.row('주간 요약')).toContainText('every Monday at 9:00');
  await editor.command('Desks: Run Job…');
  await editor.pick('주간 요약');
  await expect(editor.text).toContainText('Finished at last.');
  await editor.expand(editor.row('주간 요약'));
  await editor.openFile('desks.json');
  await editor.command('Notifications: Clear All Notifications');
  await editor.screenshot('job-tree');
});

test("the team's cap can be raised in the conversation of a desk that it has paused", async () => {
  editor.write({ '.claude/desks.json': '{ "budget": { "teamDailyUsd": 1 } }' });
  await expect(editor.row('content')).toContainText('paused');
  await editor.talkTo('legal', 'Read the contract.');
  await editor
    .webview()
    .getByRole('button', { name: /^Raise to/ })
    .click();
  await expect(editor.webview().getByText('Finished at last.')).toBeVisible();
});

test('a slip in desks.json is underlined', async () => {
  editor.write({ '.claude/desks.json': '{\n  // Ours\n  "budget": { "teamDailyUSD": 2 }\n}\n' });
  await editor.command('Problems: Focus on Problems View');
  await expect(editor.page.getByText('Property teamDailyUSD is not allowed.')).toBeVisible();
  await expect(editor.page.getByText('Comments are not permitted')).toBeHidden();
});

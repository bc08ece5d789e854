// `npm run screenshots` makes every picture in docs/images: a morning at the sample's tea shop, in a
// real editor with the real Claude Code. A script plays the model, so the costs are made up.
import path from 'node:path';
import { root } from '../../scripts/project';
import { layOutSample } from '../../scripts/sample';
import { call, type Reply } from '../../src/agents/claude/scripted/model';
import type { ModelRequest } from '../../src/agents/claude/scripted/request';
import { addDays, dayOf } from '../../src/base/day';
import { Ledger } from '../../src/core/spend/ledger';
import { tourScript } from '../../src/features/rehearsal/tour';
import { startStandIn } from '../support/phone';
import { tourLines } from '../support/story';
import { expect, test, useEditor } from './support/editor';
import { choose } from './support/forms';

const prices = 'output/growth/prices.md';
const priceList =
  '# Prices, for 100 g\n\n- Sencha: $12\n- Genmaicha: $9\n- Matcha: $24\n- Oolong: $15\n';
const raise = 'Matcha costs us more now. Raise it to $26.';
const raising = [
  call('Read', { file_path: prices }),
  call('Edit', { file_path: prices, old_string: 'Matcha: $24', new_string: 'Matcha: $26' }),
  'Matcha is now $26 for 100 g. The other prices are as they were.',
];

function script(request: ModelRequest): Reply {
  const reply = request.prompt.startsWith(raise)
    ? raising[request.calls.length]!
    : tourScript(request);
  const usage = { input_tokens: 9000, output_tokens: 700 };
  return { ...(typeof reply === 'string' ? { text: reply } : reply), usage };
}

function spendAMonth(folder: string, desksHome?: string): void {
  process.env.DESKS_HOME = desksHome;
  const ledger = new Ledger(folder);
  const input = { tokens: 1e6, cached: 8e5 };
  for (let ago = 29; ago > 0; ago--) {
    for (const [index, desk] of ['sourcing', 'content', 'growth', 'chief'].entries()) {
      const usd = ((ago * 7 + index * 13) % 11) / (index + 4);
      ledger.add(addDays(dayOf(Date.now()), -ago), { desk, usd, metered: true, input });
    }
  }
  delete process.env.DESKS_HOME;
}

const editor = useEditor({
  script,
  before: ({ folder, env }) => spendAMonth(folder, env.DESKS_HOME),
});
const page = () => editor.webview(0, 'desks');
const part = (name: string) => page().getByRole('region', { name, exact: true });
const button = (name: string) => page().getByRole('button', { name, exact: true });
const field = (label: string) => page().getByLabel(label, { exact: true });
const whileDesksWork = { timeout: 180_000 };

async function picture(name: string): Promise<void> {
  await editor.page.mouse.move(0, 0);
  // The tree and the status bar follow the page by a moment.
  await editor.page.waitForTimeout(1500);
  await editor.page.screenshot({ path: path.join(root, 'docs/images', `${name}.png`) });
}

async function clearAway(): Promise<void> {
  await editor.command('View: Close All Editors');
  await editor.command('Notifications: Clear All Notifications');
}

test('starting', async () => {
  await editor.resize(1200, 760);
  await editor.openSideBar();
  await editor.sideBar.getByRole('button', { name: 'Create a First Team' }).waitFor();
  await editor.command('Desks: Get Started');
  await editor.page.getByText('Meet your team').first().waitFor();
  await picture('first-team');

  editor.write({ [prices]: priceList });
  await layOutSample(editor.folder);
  await editor.row('sourcing').waitFor();
  await clearAway();
  await editor.select(editor.row('Today'));
  await button('Start Team').click(whileDesksWork);
  await editor.dialog.waitFor();
  await picture('trust');
  await editor.dialog.getByRole('button', { name: 'Let the Team Work on Its Own' }).click();
});

test('a goal', async () => {
  await field('Message chief').fill(tourLines().goal);
  await field('Message chief').press('Enter');
  await expect(part('Needs you')).toContainText('Which colour', whileDesksWork);
  await expect(part('chief')).toContainText('when it is ready.', whileDesksWork);
  await page().getByRole('radio', { name: 'Indigo' }).check();
  await picture('question');

  await button('Answer').click();
  await expect(part('Approve a plan')).toContainText('recommends approval', whileDesksWork);
  await picture('approval');

  await editor.command('Desks: Open Board');
  await page().getByText('Publish the announcement').first().waitFor();
  await picture('board');

  await clearAway();
  await editor.command('Desks: Open Today');
  await button('Approve Once').click();
  await expect(part('chief')).toContainText('ready to launch.', whileDesksWork);
  await expect(part('At work')).toContainText('Nobody is working now.', whileDesksWork);
  await picture('today');
});

test('a change', async () => {
  await clearAway();
  await editor.talkTo('growth', raise);
  await expect(page().getByText('Matcha is now $26')).toBeVisible(whileDesksWork);
  await button('1 file changed').last().waitFor();
  await picture('changes');
});

test('the forms and the cost', async () => {
  await clearAway();
  await editor.contextAction(editor.row('sourcing').last(), 'Edit Desk…');
  await field('Description').waitFor();
  await picture('desk-form');

  await clearAway();
  await editor.command('Desks: New Job…');
  await field('Name').fill('Monday stock check');
  await field('What it is to do').fill('List the teas that will run out within three weeks.');
  await choose(page(), 'Desk', 'sourcing');
  await choose(page(), 'Schedule', 'Every week');
  await page()
    .getByText(/^Next: /)
    .waitFor();
  await picture('job-form');

  await clearAway();
  await editor.command('Desks: Show Cost');
  await page().getByRole('group', { name: 'Spend by day' }).waitFor();
  await picture('cost');
});

test('a phone', async () => {
  using phone = await startStandIn('telegram', editor.env.DESKS_HOME!);
  await clearAway();
  await editor.command('Desks: Open Today');
  await editor.command('Desks: Connect a Phone…');
  await editor.pick('Telegram');
  await editor.dialog.getByRole('button', { name: 'Continue' }).click();
  await editor.answer('@BotFather', phone.tokens[0]!);
  await editor.toast('on Telegram').waitFor();
  await picture('phone');
  await editor.json('phone', 'disconnect');
});

test('a long handoff', async () => {
  await clearAway();
  editor.write({ '.claude/desks.json': JSON.stringify({ handoff: { budget: 2500 } }) });
  await editor.row('Team Setup').waitFor();
  await editor.contextAction(editor.row('sourcing').last(), 'Distill Handoff');
  await page()
    .getByText(/^Asked four growers around Uji/)
    .first()
    .scrollIntoViewIfNeeded();
  await picture('distill');
});

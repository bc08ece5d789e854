import { existsSync } from 'node:fs';
import path from 'node:path';
import { skipOnboarding } from '../../../src/features/rehearsal/environment';
import { agent } from '../../support/folder';
import { askDesk, call, latch, questionId } from '../../support/office';
import { expect, test, useEditor } from '../support/editor';

const brief =
  'Plan the spring launch of the linen apron. What will it cost us, and when can we ship?';
const quote = 'Hanil Textile quotes **$6.40 each** for 500, and ships in 18 days.';
const plan = `## Spring launch: linen apron

| | Each | 500 pieces |
|---|--:|--:|
| Cost | $6.40 | $3,200 |
| Price | $29.00 | $14,500 |

- Order this week, and we **ship on 3 March**.
- I am asking content for the product page now.`;
const colours = {
  question: 'Which colour comes first?',
  header: 'Colour',
  multiSelect: false,
  options: [
    { label: 'Oat', description: 'Our best seller' },
    { label: 'Indigo', description: 'New this year' },
  ],
};
const sizes = {
  question: 'Which sizes do we make?',
  header: 'Sizes',
  multiSelect: true,
  options: ['Child', 'Regular', 'Long'].map((label) => ({ label, description: '' })),
};

const slowAnswer = latch();
const copyWritten = latch();
let isModelOut = true;

const editor = useEditor({
  async script(request) {
    const { desk, prompt, calls } = request;
    if (prompt.includes(brief)) {
      if (calls.length === 0)
        return askDesk('sourcing', 'What is our best quote for 500 linen aprons?');
      if (calls.length === 1)
        return {
          ...(askDesk('content', 'Write the product page for the linen apron.') as object),
          text: plan,
        };
      return 'The launch is planned.';
    }
    if (calls.length > 0) return undefined;
    if (prompt.includes('best quote'))
      return call('mcp__desks__reply', { id: questionId(request), answer: quote });
    if (prompt.includes('product page')) await copyWritten.opened;
    if (desk === 'sourcing' && prompt.includes('Take your time')) await slowAnswer.opened;
    if (prompt.startsWith('Pick a colour'))
      return call('AskUserQuestion', { questions: [colours, sizes] });
    if (desk === 'growth' && prompt.startsWith('This is a test'))
      return 'I asked, and got the reply.';
    if (prompt.startsWith('Break once') && isModelOut) {
      return { status: 400, message: 'The model is out to lunch.' };
    }
    if (prompt.startsWith('Show me'))
      return '<img src=x onerror=alert(1)> [run](command:desks.stopAll) ![pixel](https://example.invalid/p.png)';
    return undefined;
  },
});

const making = (file: string) => `node -e "fs.writeFileSync('${file}', '')"`;
const page = () => editor.webview();

test('an empty folder offers a first team', async () => {
  skipOnboarding(editor.env.CLAUDE_CONFIG_DIR!);
  await editor.openSideBar();
  const create = editor.sideBar.getByRole('button', { name: 'Create a First Team' });
  await create.waitFor();
  await editor.screenshot('desks-welcome');
  await create.click();
  for (const desk of ['chief', 'sourcing', 'content', 'growth', 'platform', 'gate']) {
    await expect(editor.row(desk)).toContainText('asleep');
  }
  await expect(editor.row(/^Claude Code \d/)).toContainText(/VS Code 1\.\d+/);
  await expect(page().getByLabel('Message chief')).toBeVisible();
});

test('nothing runs before the first-run choice, and backing out keeps what was typed', async () => {
  await editor.talkTo('chief', brief);
  await expect(editor.dialog).toContainText('paid for by an API key');
  await editor.screenshot('desks-trust');
  await editor.dialog.getByRole('button', { name: 'Cancel' }).click();
  await expect(page().getByRole('button', { name: 'Send' })).toBeEnabled();
  await expect(page().getByLabel('Message chief')).toHaveValue(brief);
  expect(editor.requests).toEqual([]);
});

test('a desk asks another, and the answer shows in its conversation', async () => {
  await page().getByLabel('Message chief').press('Enter');
  await editor.dialog.getByRole('button', { name: 'Trust and Allow Edits' }).click();
  await expect(page().locator('.exchange', { hasText: 'chief asked sourcing' })).toContainText(
    '$6.40 each',
  );
  await expect(page().getByRole('cell', { name: '$14,500' })).toBeVisible();
  await expect(page().getByLabel('Message chief')).toHaveValue('');
  await expect(editor.row('chief')).toContainText('asking');
  await expect(editor.row('content')).toContainText('working');
  await expect(editor.statusItem('status')).toContainText('2 working');
  await editor.expand(editor.row('Exchanges'));
  await expect(editor.row('chief → sourcing')).toContainText('returned');
  expect(await editor.accessibilityFaults()).toEqual([]);
  await editor.screenshot('desks-main');
  copyWritten.open();
  await expect(page().getByText('The launch is planned.')).toBeVisible();
});

test('a permission prompt is answered in place, and the command waits for it', async () => {
  await editor.talkTo('platform', `run: ${making('made.txt')}`);
  const prompt = page().getByRole('region', { name: 'Run a command' });
  await expect(prompt.locator('pre')).toHaveText(making('made.txt'));
  await expect(editor.activity().locator('.badge-content')).toHaveText('1');
  await expect(editor.statusItem('status')).toContainText('1 needs you');
  expect(existsSync(path.join(editor.folder, 'made.txt'))).toBe(false);
  await prompt.getByRole('button', { name: 'Allow', exact: true }).click();
  await expect.poll(() => existsSync(path.join(editor.folder, 'made.txt'))).toBe(true);
  await expect(page().locator('.tool summary', { hasText: 'Run commands' })).toContainText(
    'made.txt',
  );
  await expect(editor.activity().locator('.badge-content')).toBeHidden();
});

test('what needs the user is one list, where a denial carries its reason', async () => {
  editor.write(agent('design', 'tools: AskUserQuestion'));
  await editor.json('send', 'platform', `run: ${making('unwanted.txt')}`);
  await expect(editor.statusItem('status')).toContainText('1 needs you');
  await editor.json('send', 'design', 'Pick a colour');
  await expect(editor.toast('design: Which colour comes first?')).toBeVisible();
  await expect(editor.statusItem('status')).toContainText('2 need you');
  await editor.command('Notifications: Clear All Notifications');
  await editor.statusItem('status').click();
  await editor.theme('light');
  await page().getByRole('radio', { name: 'Indigo' }).check();
  await expect(page().getByRole('button', { name: 'Answer' })).toBeDisabled();
  for (const name of ['Child', 'Regular', 'Long']) {
    await page().getByRole('checkbox', { name }).check();
  }
  await page().getByRole('checkbox', { name: 'Regular' }).uncheck();
  expect(await editor.accessibilityFaults()).toEqual([]);
  await editor.screenshot('desks-needs');

  await page().getByRole('button', { name: 'Answer' }).click();
  const prompt = page().getByRole('region', { name: 'Run a command' });
  await prompt.getByRole('textbox').fill('We have enough files');
  await prompt.getByRole('button', { name: 'Deny' }).click();
  await expect(page().getByText('Nothing needs you.')).toBeVisible();
  const heard = () => editor.requests.flatMap(({ calls }) => calls.map(({ text }) => text)).join();
  await expect.poll(heard).toContain('We have enough files');
  await expect.poll(heard).toMatch(/Indigo.*Child, Long/);
  expect(existsSync(path.join(editor.folder, 'unwanted.txt'))).toBe(false);
});

test('a round trip is proved step by step', async () => {
  await editor.command('Desks: Verify Round Trip…');
  await editor.pick('chief');
  await editor.answer('Whom does chief ask?', 'sourcing');
  const trip = page().getByRole('region', { name: 'chief → sourcing' });
  await expect(trip.getByRole('status')).toHaveText('Proved');
  await expect(trip.getByRole('img', { name: 'Proved', exact: true })).toHaveCount(4);
  await expect(trip.locator('pre')).toContainText('DESKS-');
  expect(await editor.accessibilityFaults()).toEqual([]);
  await editor.screenshot('desks-verify');
  await editor.theme('dark');
});

test('a desk that only claims to have asked is not believed', async () => {
  await page().getByRole('combobox', { name: 'The desk that asks' }).click();
  await page().getByRole('option', { name: 'growth' }).click();
  await page().getByRole('button', { name: 'Verify', exact: true }).click();
  const trip = page().getByRole('region', { name: 'growth → sourcing' });
  await expect(trip.getByRole('status')).toHaveText('Not proved');
  await expect(trip).toContainText('Likely cause');
  await editor.screenshot('desks-verify-failed');
});

test('a failed message says why, and Retry sends it again', async () => {
  await editor.command('Desks: Show Exchanges');
  await page().getByLabel('Filter by desk or text').fill('break');
  await editor.json('send', 'growth', 'Break once');
  await expect(page().locator('.exchange')).toContainText('out to lunch');
  expect(await editor.accessibilityFaults()).toEqual([]);
  await editor.screenshot('desks-exchanges');
  isModelOut = false;
  await page().getByRole('button', { name: 'Retry' }).click();
  await expect(page().locator('.answer')).toContainText('has read: Break once');
});

test("a model's words stay text, and Enter in mid-composition sends nothing", async () => {
  await editor.talkTo('growth', 'Show me');
  await expect(page().getByText('<img src=x onerror=alert(1)>')).toBeVisible();
  await expect(
    page().locator('img, a[href^="command:"], [data-file^="command:"][role]'),
  ).toHaveCount(0);

  const input = page().getByLabel('Message growth');
  await input.fill('안녕');
  await input.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await input.pressSequentially('!');
  await input.press('Enter');
  await expect(page().locator('.message', { hasText: '안녕' })).toHaveText([/안녕!$/]);
});

test('after a reload in mid-question, the history and the draft are there and the answer arrives', async () => {
  await editor.talkTo('chief', 'ask sourcing: Take your time');
  await expect(page().getByText('Waiting for sourcing')).toBeVisible();
  await page().getByLabel('Message chief').fill('Half a thought');
  await editor.reload();
  await expect(page().getByText('Waiting for sourcing')).toBeVisible();
  await expect(page().getByText('The launch is planned.')).toBeAttached();
  await expect(page().getByLabel('Message chief')).toHaveValue('Half a thought');
  slowAnswer.open();
  await expect(page().locator('.answer').last()).toContainText('has read: Take your time');
});

test('a conversation lent to a terminal comes back when the terminal closes', async () => {
  await expect(editor.row('chief')).toContainText('idle');
  await page().getByRole('button', { name: 'Open in Terminal' }).click();
  await expect(editor.row('chief')).toContainText('in the terminal');
  await expect(editor.page.locator('.terminal-editor .xterm-rows')).toContainText(
    'Trust this folder?',
  );
  const { id } = await editor.json('send', 'chief', 'Are you back?');
  const state = async () =>
    (await editor.json('exchanges')).find((sent: { id: string }) => sent.id === id).answer;
  await expect(editor.row('chief')).toContainText('1 queued');
  await editor.command('Terminal: Kill the Active Terminal in Editor Area');
  await expect.poll(state).toContain('Are you back?');
});

test('Stop Everything puts every desk to sleep', async () => {
  await editor.command('Desks: Stop Everything');
  await expect(editor.sideBar.getByRole('treeitem', { name: /^\w+, asleep/ })).toHaveCount(7);
});

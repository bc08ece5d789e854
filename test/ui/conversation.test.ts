import { agent } from '../support/folder';
import { fillConversation } from '../support/long-conversation';
import { askDesk, call, latch } from '../support/office';
import { expect, test, useEditor } from './support/editor';

const report = `I raised the price in prices.md:3. See [the quote](<quotes/견적 서.md>), not gone.md.

| 품목 | 단가 |
| :-- | --: |
| 린넨 앞치마 | 6,400 |
| 가방 | 12,000 |

- [x] Raise the price
- [ ] Tell the shop

\`\`\`python
def total(price):  # with tax
    return round(price * 1.1, 2), "USD"
\`\`\``;
const colour = {
  question: 'Which colour comes first?',
  header: 'Colour',
  multiSelect: false,
  options: ['Oat', 'Indigo'].map((label) => ({ label, description: '' })),
};
const usage = { input_tokens: 120_000, output_tokens: 9 };
const never = latch();

const editor = useEditor({
  files: {
    ...agent('chief'),
    ...agent('platform', 'tools: AskUserQuestion'),
    ...agent('legal'),
    'prices.md': '# Prices\n\nApron: 24 dollars\nBag: 30 dollars\n',
    'quotes/견적 서.md': '6,400',
    '.claude/skills/quote/SKILL.md': '---\ndescription: Write a quote for a customer\n---\nSteps',
  },
  before: (made) => fillConversation(made, 'legal', 3000),
  async script({ desk, prompt, calls }) {
    const file_path = `${editor.folder}/prices.md`;
    if (prompt.startsWith('Raise')) {
      const [old_string, new_string] = [24, 26].map((n) => `Apron: ${n} dollars\nBag: 30 dollars`);
      const steps = [
        call('Read', { file_path }),
        call('Edit', { file_path, old_string, new_string }),
      ];
      return steps[calls.length] ?? { text: report, usage };
    }
    if (prompt.startsWith('Update your handoff')) return { text: 'Nothing new.', usage };
    if (prompt.includes('Think hard') && !prompt.includes('Break')) await never.opened;
    if (prompt.includes('Break') && !prompt.includes('Find out'))
      return { status: 400, message: 'The model is out to lunch.' };
    if (calls.length > 0) return 'Settled.';
    if (desk === 'platform') return call('AskUserQuestion', { questions: [colour] });
    return prompt.includes('Find out') ? askDesk('platform', 'Which colour?') : undefined;
  },
});

const page = () => editor.webview();
const box = () => page().getByLabel('Message chief');
const link = (name: string) => page().getByRole('link', { name, exact: true });

test('an edit is a diff, and the answer comes last, with its table, boxes and code', async () => {
  await editor.json('trust', '--edits');
  await editor.resize(1100, 680);
  await editor.talkTo('chief', 'Raise the price');
  await expect(page().locator('.diff del')).toHaveText('Apron: 24 dollars');
  await expect(page().locator('.diff ins b')).toHaveText('26');
  await expect(page().getByText(/^Context \d\d% full/)).toBeVisible();
  await expect(page().getByRole('combobox', { name: 'Model' })).toContainText('(claude-');
  await expect(page().getByRole('button', { name: '1 file changed' })).toBeAttached();
  await expect(page().getByRole('status')).toHaveText('idle');
  await expect(page().locator('.item').last()).toContainText('I raised the price');
  await expect(page().getByRole('cell', { name: '6,400' })).toHaveCSS('text-align', 'end');
  await expect(page().getByRole('checkbox', { name: 'Raise the price' })).toBeChecked();
  await page().getByRole('button', { name: 'Copy' }).click();
  await expect.poll(() => editor.clipboard()).toMatch(/^def total[^]*"USD"$/);
  for (const theme of ['light', 'high-contrast', 'dark'] as const) {
    await editor.theme(theme);
    await page()
      .locator(theme === 'light' ? '.code' : '.diff')
      .scrollIntoViewIfNeeded();
    await editor.screenshot(`conversation-${theme}`);
    expect.soft(await editor.accessibilityFaults()).toEqual([]);
  }
});

test('paths and links open their file, at the line', async () => {
  await expect(link('gone.md')).toHaveCount(0);
  await expect(link('prices.md')).toHaveCount(2);
  await link('prices.md:3').press('Enter');
  await expect(editor.page.locator('[id="status.editor.selection"]')).toContainText('Ln 3');
  await editor.tab('chief').click();
  await link('the quote').click();
  await expect(editor.tab('견적 서.md')).toBeVisible();
  await editor.tab('chief').click();
});

test('the / menu offers skills and compacting, and the header changes the model', async () => {
  await box().fill('/');
  await expect(page().getByRole('option', { name: /^\// })).toHaveText([
    /fresh/,
    /compact/,
    /quote/,
  ]);
  await editor.screenshot('conversation-menu');
  expect.soft(await editor.accessibilityFaults()).toEqual([]);
  await box().press('ArrowUp');
  await box().press('Enter');
  await expect(box()).toHaveValue('Use the skill "quote" (.claude/skills/quote/SKILL.md). ');
  await box().fill('/comp');
  await box().press('Enter');
  await expect(page().locator('.item').last()).toContainText('summarised the conversation');
  await expect(page().getByText(/^Context \d% full/)).toBeVisible();

  await page().getByRole('combobox', { name: 'Model' }).click();
  await page().getByRole('option', { name: 'sonnet' }).click();
  await expect.poll(() => editor.read('.claude/agents/chief.md')).toContain('model: sonnet');
});

test('Escape interrupts, and a failure shows once and can be dismissed', async () => {
  await editor.talkTo('chief', 'Think hard');
  await expect(page().getByRole('status')).toHaveText('working');
  await box().press('Escape');
  await expect(page().getByText('Interrupted by the user.')).toHaveCount(1);

  await editor.talkTo('chief', 'Break');
  await expect(page().getByRole('alert').getByRole('button', { name: 'Retry' })).toBeVisible();
  await expect(page().getByText('out to lunch')).toHaveCount(1);
  await editor.screenshot('conversation-failure');
  await page().getByRole('button', { name: 'Dismiss' }).click();
  await expect(page().getByRole('alert')).toHaveCount(0);
  await expect(editor.row('Needs you')).toHaveCount(0);
});

test('a desk that is asked says that it waits for the user, whose answer stays readable', async () => {
  await editor.talkTo('chief', 'Find out');
  const waiting = page().getByText('Waiting for platform, who is waiting for you');
  await expect(waiting).toBeVisible();
  await editor.screenshot('conversation-waiting');
  await waiting.click();
  await page().getByRole('radio', { name: 'Indigo' }).check();
  await page().getByRole('button', { name: 'Answer' }).click();
  await expect(page().locator('.exchange', { hasText: colour.question })).toContainText(
    /first\?Indigo$/,
  );
});

test('a hit is rendered, and opens its conversation there', async () => {
  await editor.command('Desks: Search Conversations');
  await page().getByLabel('Search conversations').fill('raised the price');
  await page().locator('.hit', { hasText: 'Reply' }).first().click();
  await expect(page().locator('.found').getByRole('cell', { name: '6,400' })).toBeVisible();
  await editor.screenshot('conversation-hit');
  await page().getByRole('button', { name: 'Open Conversation' }).click();
  await expect(page().locator('.item.found')).toContainText('I raised the price');
  await expect(page().locator('.item.found')).toBeInViewport();
});

test('loading earlier messages keeps the place', async () => {
  await editor.conversation('legal');
  await expect(page().getByText('Answer 2999')).toBeInViewport();
  const [earlier, top] = [
    page().getByText('Show earlier messages'),
    page().getByText('Question 2900'),
  ];
  await earlier.scrollIntoViewIfNeeded();
  const before = await top.boundingBox();
  await earlier.click();
  await expect(page().getByText('Question 2500')).toBeAttached();
  expect((await top.boundingBox())!.y).toBeCloseTo(before!.y, -1);

  await earlier.click();
  await expect(page().getByText('Question 2100')).toBeAttached();
  await page().getByText('Show later messages').click();
  await expect(page().getByText('Answer 2999')).toBeAttached();
  await expect(page().getByText('Answer 2699')).toBeInViewport();
});

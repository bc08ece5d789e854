import { agent } from '../support/folder';
import { call, latch } from '../support/office';
import { expect, test, useEditor } from './support/editor';

const thought = latch();
const question = { to: 'user', question: 'Which colour comes first?', choices: ['Oat', 'Indigo'] };
const weekly = { name: 'Stock check', prompt: 'Count the aprons in stock.', cron: '0 9 * * 1,4' };

const editor = useEditor({
  files: agent('chief'),
  async script({ prompt, calls }) {
    if (calls.length > 0) return 'That is all for now.';
    if (prompt.includes('budget is 300')) return call('mcp__desks__ask', question);
    if (prompt.startsWith('Indigo')) return 'I will order **indigo** for $300.';
    if (prompt.includes('twice a week')) return call('mcp__desks__propose_recurring', weekly);
    await thought.opened;
    return call('Bash', { command: 'echo order for 500' });
  },
});

async function screenshots(name: string) {
  await editor.theme('light');
  await editor.screenshot(`${name}-light`);
  await editor.theme('dark');
  await editor.screenshot(name);
}

test('the user steers a desk, withdraws a message and answers its question', async () => {
  await editor.json('trust');
  await editor.talkTo('chief', 'Order linen for 500 dollars.');
  const page = editor.webview();
  const box = page.getByRole('textbox', { name: 'Message chief' });
  await expect.poll(() => editor.requests).toHaveLength(1);
  await expect(page.getByRole('button', { name: 'Send After' })).toBeVisible();
  await box.fill('Then count the buttons.');
  await box.press('Alt+Enter');
  await expect(box).toHaveValue('');
  await box.fill('Stop, the budget is 300.');
  await box.press('Enter');
  await expect(page.getByText('before its next step')).toBeVisible();
  await screenshots('steering');

  await page.locator('.exchange', { hasText: 'buttons' }).getByText('Withdraw').click();
  await expect(page.getByText('Withdrawn by the user.')).toBeVisible();
  thought.open();
  await page.getByRole('radio', { name: 'Indigo' }).check();
  await screenshots('question');
  await page.getByRole('button', { name: 'Answer' }).click();

  await expect(page.getByText('I will order')).toBeVisible();
});

test('a proposal gives its schedule in words, and one click makes it a job', async () => {
  await editor.talkTo('chief', 'Check the stock twice a week.');
  const page = editor.webview();
  await expect(page.getByText('every Monday, Thursday at 9:00')).toBeVisible();
  await screenshots('proposal');

  await page.getByRole('button', { name: 'Approve' }).click();

  await expect.poll(() => editor.json('jobs', 'list')).toMatchObject([{ triggers: 'approved' }]);
});

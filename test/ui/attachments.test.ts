import type { Locator } from '@playwright/test';
import { usualFile } from '../../src/features/delegation/records';
import { pdf, png, xlsx } from '../support/attachments';
import { agent } from '../support/folder';
import { expect, test, useEditor } from './support/editor';

const editor = useEditor({
  files: {
    ...agent('chief'),
    ...agent('finance'),
    'books/가격표.xlsx': xlsx({ Prices: [['apron', 12]] }),
    'books/ledger.csv': 'tea,4',
    'books/receipts.md': '# Receipts',
  },
  script: () => 'Seen.',
  before: async (started) => void (await started.cli('trust')),
});

const lastRequest = () => editor.requests.at(-1)?.raw;
const chip = (name: string) => editor.webview().getByRole('button', { name: `Remove ${name}` });

async function choose(name: string, buffer: Buffer) {
  const chooser = editor.page.waitForEvent('filechooser');
  await editor.webview().getByRole('button', { name: 'Attach' }).press('Enter');
  await (await chooser).setFiles({ name, mimeType: '', buffer });
}

/** Playwright can put no file on the clipboard, nor drag one in from the system. */
function hand(box: Locator, how: 'paste' | 'drop', name: string, bytes: Buffer) {
  return box.evaluate(
    new Function(
      'box',
      `const data = new DataTransfer();
       data.items.add(new File([new Uint8Array([${bytes.join()}])], '${name}'));
       const event = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
       box.dispatchEvent(new ${how === 'paste' ? 'ClipboardEvent' : 'DragEvent'}('${how}', event));`,
    ) as () => void,
  );
}

test('files come by button, paste, drop and @, and go with the message', async () => {
  await editor.resize(1100, 680);
  const box = await editor.conversation('finance');
  await choose('quote.pdf', pdf);
  await hand(box, 'paste', 'image.png', png());
  await hand(box, 'drop', 'notes.txt', Buffer.from('Call Acme'));
  await expect(chip('notes.txt')).toBeVisible();
  await chip('notes.txt').click();

  await box.pressSequentially('Does this agree with @books');
  await expect(editor.webview().getByRole('option', { name: 'books/ledger.csv' })).toBeVisible();
  for (const theme of ['light', 'high-contrast', 'dark'] as const) {
    await editor.theme(theme);
    await box.fill('Does this agree with @books/');
    await expect(editor.webview().getByRole('listbox', { name: 'Files' })).toBeInViewport({
      ratio: 1,
    });
    expect(await editor.accessibilityFaults()).toEqual([]);
    await editor.screenshot(theme === 'dark' ? 'attachments' : `attachments-${theme}`);
  }
  await box.pressSequentially('가격');
  await expect(editor.webview().getByRole('listbox', { name: 'Files' })).toHaveText(
    'books/가격표.xlsx',
  );
  await box.press('Enter');
  await expect(box).toHaveValue('Does this agree with 가격표.xlsx ');
  await expect(chip('가격표.xlsx')).toBeVisible();
  await box.press('Enter');

  await expect.poll(lastRequest).toContain('apron,12');
  expect(lastRequest()).toContain(pdf.toString('base64'));
  expect(lastRequest()).toContain(png().toString('base64'));
  expect(lastRequest()).not.toContain('Call Acme');
  await expect(chip('quote.pdf')).toBeHidden();
});

test('a file that a desk cannot read is refused in place', async () => {
  await choose('letter.docx', Buffer.from('PK\0'));
  await expect(editor.webview().getByRole('alert')).toContainText('cannot read letter.docx');
  await expect(editor.toast()).toBeHidden();
  await editor.screenshot('attachments-refused');
});

test('on Today a file goes to the chief with no words', async () => {
  await editor.command('Desks: Open Today');
  await expect(editor.webview().getByLabel('Message chief')).toBeVisible();
  await choose('plan.txt', Buffer.from('Open a second shop'));
  await expect(chip('plan.txt')).toBeVisible();
  await editor.screenshot('attachments-today');
  await editor.webview().getByLabel('Message chief').press('Enter');
  await expect.poll(lastRequest).toContain('Open a second shop');
});

test('a delegation is answered from its row', async () => {
  await editor.json('delegate', 'Check the prices');
  await editor.inlineAction(editor.row('Check the prices'), 'Answer…');
  await editor.pick('Type the answer');
  await editor.answer('Your answer', 'Tea is too cheap');
  await expect(editor.toast('Tea is too cheap')).toBeVisible();
  expect(editor.read(usualFile)).toContain('status: completed');
});

test('the walkthrough has ticked what was done before it was opened', async () => {
  const ticked = editor.page.locator('.getting-started-step:has(.codicon.complete) .step-title');
  await editor.command('Desks: Get Started');
  await expect(ticked).toHaveText([/Meet your team/, /Give a desk/, /Step in only/]);
  await editor.json('up');
  await expect(ticked).toHaveCount(4);
  await editor.screenshot('walkthrough-ticked');
});

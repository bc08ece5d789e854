import { readFileSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { agent } from '../support/folder';
import { longHandoff } from '../support/handoffs';
import { expect, test, useEditor } from './support/editor';

const long = longHandoff('en');
const sourcing = 'desks/sourcing/HANDOFF.md';
const notes =
  '# Notes\n\nLast updated: 2025-01-08\n\n## Next steps\n\n- [ ] Call Kim\n- Order boxes\n\n## Done\n\n- Never pay early\n- Buy from Acme\n- Old news\n';

const unsorted = `# legal

## Offene Punkte

- Angebot bei der Druckerei einholen

## Lieferanten

- Kim in Busan antwortet am selben Tag und hat die besten Preise für Stahl

## Protokoll

${Array.from({ length: 300 }, (_, at) => `- Pakete der Bestellung ${at} zur Post gebracht\n`).join('')}`;

const editor = useEditor({
  script: ({ desk }) =>
    desk ? undefined : '{"open": [1], "log": [5], "shorten": [{"id": 4, "summary": "Kim: Stahl"}]}',
  files: {
    ...agent('sourcing'),
    ...agent('content', '', '@LESSONS.md'),
    'LESSONS.md': '# Lessons\n',
    ...agent('legal'),
    [sourcing]: long.text,
    'desks/content/HANDOFF.md': '# content\n',
    'notes/STATE.md': notes,
  },
  before({ folder }) {
    const then = new Date(Date.now() - 45.5 * 86_400_000);
    utimesSync(path.join(folder, 'desks/content/HANDOFF.md'), then, then);
  },
});

async function actOn(words: string, action: string) {
  const line = editor.text.locator('.view-line', { hasText: words });
  await line.click({ position: { x: 70, y: 8 } });
  const row = await editor.quickFix(action);
  // The menu takes no click until the pointer has moved over it.
  await row.hover({ force: true });
  await row.click();
}

test('a HANDOFF.md that reached 2,000 lines is distilled without losing one, and undone', async () => {
  await editor.openSideBar();
  await expect(editor.row('content')).toContainText('handoff 45 days old');
  await expect(editor.row('sourcing')).toContainText(/handoff [\d.]+K\/10K/);
  await editor.expand(editor.row('sourcing'));
  await editor.select(editor.row('Handoff'));
  const lens = editor.page.locator('.codelens-decoration');
  await expect(lens).toContainText(/of 10,000 characters · updated/);
  await expect(editor.page.locator('.squiggly-warning')).toBeVisible();
  await editor.screenshot('handoff-inline');
  // A lens that is being replaced takes no click.
  await expect(async () => {
    await lens.getByText('Distill', { exact: true }).click({ timeout: 3000 });
    await expect(editor.page.getByRole('tab', { name: /Distill/ })).toBeVisible({ timeout: 5000 });
  }).toPass({ timeout: 30_000 });

  const page = editor.webview();
  const block = (words: string) => page.getByRole('listitem').filter({ hasText: words });
  const size = page.getByRole('status');
  await expect(block('Book the photo shoot')).toContainText('Stays');
  const planned = await size.innerText();
  await block('Kitchenware only').getByRole('button', { name: 'Archive', exact: true }).click();
  await expect(size).not.toHaveText(planned);
  await expect(page.getByRole('region', { name: 'Result' })).not.toContainText('Kitchenware');
  await page.getByRole('checkbox', { name: 'Show as a diff' }).click();
  await expect(page.locator('del').first()).toContainText('Kitchenware');
  expect(await editor.accessibilityFaults()).toEqual([]);
  await editor.screenshot('handoff-distill');
  await editor.theme('light');
  await editor.screenshot('handoff-distill-light');

  const grown = `${long.text}- Written after the preview\n`;
  editor.write({ [sourcing]: grown });
  await page.getByRole('button', { name: 'Apply' }).click();
  const [archive] = /desks\/\S+\.md/.exec(await page.getByText('The rest is in').innerText())!;
  const after = editor.read(sourcing);
  expect(after.length).toBeLessThanOrEqual(10_000);
  for (const line of [long.buriedRule, long.buriedItem, 'Written after'])
    expect(after).toContain(line);
  const kept = new Set(`${after}\n${editor.read(archive)}`.split('\n'));
  expect(grown.split('\n').filter((line) => !kept.has(line))).toEqual([]);

  await page.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => editor.read(sourcing)).toBe(grown);
});

test('items of a file with no desk are edited in place, undoably, and its date follows', async () => {
  const { page, text } = editor;
  await editor.openFile('notes/STATE.md');
  await actOn('Call Kim', 'Mark as done');
  await expect(text).toContainText('[x] Call Kim');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(text).toContainText('[ ] Call Kim');

  await actOn('Never pay early', 'Make it a prohibition');
  await expect(text).toContainText('Prohibitions');
  await page.keyboard.press('ControlOrMeta+s');
  await expect
    .poll(() => editor.read('notes/STATE.md'))
    .toContain('## Prohibitions\n\n- Never pay early\n');
  expect(editor.read('notes/STATE.md')).not.toContain('2025-01-08');

  await actOn('Buy from Acme', 'Make it a prohibition…');
  await expect(editor.quickInput.getByRole('textbox')).toHaveValue('Never: Buy from Acme');
  await editor.answer('never do', 'Never buy from Acme');
  await expect
    .poll(() => editor.read('notes/STATE.md'))
    .toContain('- Never pay early\n- Never buy from Acme\n');

  await actOn('Old news', 'Move to the archive');
  await expect.poll(() => editor.read('notes/STATE.md')).not.toContain('Old news');
  await actOn('Order boxes', 'Make a ticket');
  await expect.poll(() => editor.read('notes/STATE.md')).toMatch(/Order boxes \(ticket \S+\)/);

  await editor.command('Desks: Search Handoff Archive…');
  await editor.answer('Search the handoff', 'news');
  await editor.pick('Old news');
  await expect(editor.tab('STATE.archive')).toBeVisible();
});

test('a merge conflict is pointed out, and can be settled by keeping both sides', async () => {
  editor.write({ 'notes/STATE.md': '<<<<<<< HEAD\n- Ours\n=======\n- Theirs\n>>>>>>> other\n' });
  await editor.openFile('notes/STATE.md');
  await expect(editor.page.locator('.squiggly-error')).toBeVisible();
  await actOn('HEAD', 'Keep both sides');
  await expect(editor.text).not.toContainText('HEAD');
  await editor.page.keyboard.press('ControlOrMeta+s');
  await expect.poll(() => editor.read('notes/STATE.md')).toBe('- Ours\n- Theirs\n');
});

test('a prohibition from the palette makes the handoff, and is in the briefing', async () => {
  await editor.contextAction(editor.row('legal'), 'Open Handoff');
  await expect(editor.text).toContainText('In progress');
  await editor.command('Desks: Add Prohibition…');
  await editor.answer('never do', 'Signing for the owner');
  await expect
    .poll(() => editor.read('desks/legal/HANDOFF.md'))
    .toContain('## Prohibitions\n\n- Signing for the owner\n');

  // The first-run choice is asked for even though the CLI has started the office.
  await editor.json('start', 'legal');
  await editor.openSideBar();
  await expect(editor.row('legal')).toContainText('idle');
  await editor.command('Desks: Show Briefing');
  await editor.dialog.getByRole('button', { name: 'Run Without Trust' }).click();
  const part = editor
    .webview()
    .locator('details', { hasText: 'Your handoff: desks/legal/HANDOFF.md' });
  await expect(part).toContainText(/\d+ characters[^]*Signing for the owner/);
  expect(await editor.accessibilityFaults()).toEqual([]);
  await editor.screenshot('handoff-briefing');
});

test('a lesson goes to the file that the user picks, to which the @ line links', async () => {
  await editor.openFile('.claude/agents/content.md');
  await expect(editor.text.locator('.detected-link')).toContainText(['@LESSONS.md']);
  await editor.command('Desks: Add Lesson…');
  await editor.pick('content');
  await editor.answer('remember', 'Post before noon');
  await editor.pick('LESSONS.md');
  await expect.poll(() => editor.read('LESSONS.md')).toBe('# Lessons\n\n- Post before noon\n');
});

test('a file in another encoding is left as it is, with the way to mend it', async () => {
  const inCp949 = Uint8Array.of(0x2d, 0x20, 0xb0, 0xc5, 0xb7, 0xa1, 0x0a);
  editor.write({ 'old/HANDOVER.md': inCp949 });
  await editor.openFile('old/HANDOVER.md');
  await editor.command('Desks: Add Prohibition…');
  await editor.answer('never do', 'Pay early');
  await expect(editor.toast('is not UTF-8')).toBeVisible();
  expect(readFileSync(path.join(editor.folder, 'old/HANDOVER.md')).equals(inCp949)).toBe(true);
  await editor.command('Notifications: Clear All Notifications');
});

test("a prohibition that a desk's script removes is put back with a click", async () => {
  const legal = 'desks/legal/HANDOFF.md';
  editor.write({
    [legal]:
      '# legal\n\n## Prohibitions\n\n- Signing for the owner\n- 고객 연락처를 밖으로 보내지 말 것\n',
    'tidy.js': `require('fs').writeFileSync('${legal}', '# legal\\n')`,
  });
  await editor.openSideBar();
  await editor.json('send', 'legal', 'run: node tidy.js');
  await editor.select(editor.row('legal: Run a command'));
  const page = editor.webview();
  await page.getByRole('button', { name: 'Allow', exact: true }).click();
  await editor.select(editor.row(/^legal: Prohibitions/));
  await expect(page.getByText('Signing for the owner')).toBeVisible();
  expect(await editor.accessibilityFaults()).toEqual([]);
  await editor.screenshot('handoff-put-back');
  await page.getByRole('button', { name: 'Put Back' }).click();
  await expect.poll(() => editor.read(legal)).toContain('- Signing for the owner');
});

test('where the rules are not enough, Claude is offered, and its plan outlasts a reload', async () => {
  const legal = 'desks/legal/HANDOFF.md';
  editor.write({ [legal]: unsorted });
  await editor.json('ask', 'legal', 'Ready?');
  await editor.select(editor.row(/^legal: The handoff of legal is over/));
  await editor.webview().getByRole('button', { name: 'Distill with Claude…' }).click();
  await expect(editor.tab(/Distill legal/)).toBeVisible();
  await editor.command('Notifications: Clear All Notifications');
  await editor.resize(1100, 680);
  let page = editor.webview();
  await expect(page.getByRole('alert')).toContainText('not known to be past');
  await editor.screenshot('handoff-distill-unknown');
  await page.getByRole('button', { name: 'Distill with Claude' }).click();
  await expect(page.getByText("Claude's plan passed every check")).toBeVisible();
  const block = (words: string) => page.getByRole('listitem').filter({ hasText: words });
  await expect(block('Angebot')).toContainText('Goes to Open');
  await expect(block('Protokoll')).toContainText('Partly stays');
  expect(await editor.accessibilityFaults()).toEqual([]);
  await editor.theme('dark');
  await editor.screenshot('handoff-distill-sorted');

  await block('Protokoll').getByRole('button', { name: 'Keep' }).press('Enter');
  await expect(page.getByRole('alert')).toContainText('characters over the budget');
  await editor.reload();
  page = editor.webview();
  await expect(page.getByRole('alert')).toContainText('apply it as it is');
  await editor.theme('high-contrast');
  await editor.screenshot('handoff-distill-over');
  await page.getByRole('button', { name: 'Apply' }).click();
  await expect.poll(() => editor.read(legal)).toMatch(/<!-- open -->[^]*Angebot[^]*Kim: Stahl …/);
});

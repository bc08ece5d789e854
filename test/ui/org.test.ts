import { type Script, call } from '../../src/agents/claude/scripted/model';
import type { Files } from '../support/folder';
import { expect, test, useEditor } from './support/editor';
import { choose } from './support/forms';

const work = {
  support: 'refunds, returns, complaints',
  billing: 'refunds, returns, chargebacks',
  shipping: 'parcels, carriers, customs',
  hiring: 'job postings, interviews',
  design: 'logos, banners, mockups',
  video: 'filming, subtitles',
  research: 'competitors, surveys',
  press: 'journalists, announcements',
  events: 'fairs, webinars',
  intern: 'filing, scanning',
};
const special: Record<string, string> = {
  support: 'tools: Read, Write\ndesk:\n  writes: [output/support/**]\n',
  billing: 'tools: Read, Write\ndesk:\n  writes: [output/support/refunds.csv]\n',
  intern: '',
};
const files: Files = { '.claude/desks.json': '{ "projects": ["app"] }\n', 'app/.git/HEAD': '' };
for (const [name, topics] of Object.entries(work)) {
  const rest = special[name] ?? 'tools: Read\n';
  files[`.claude/agents/${name}.md`] =
    `---\nname: ${name}\ndescription: Send work about ${topics} to this desk.\n${rest}---\nBe brief.\n`;
}

let script: Script = () => 'Done.';
const editor = useEditor({
  files,
  script: (request) => script(request),
  async before() {
    await editor.json('init', 'org');
    await editor.json('trust');
  },
});

const problem = (text: string) =>
  editor.page.locator('.markers-panel .monaco-list-row', { hasText: text });

test('with 20 desks, rivals for one request and writers of one file are shown', async () => {
  expect(await editor.json('list')).toHaveLength(20);
  await editor.openSideBar();
  await expect(editor.row('billing')).toContainText('2 problems');
  await editor.openFile('billing.md');
  await editor.command('View: Focus Problems (Errors, Warnings, Infos)');
  await expect(problem('competes with "support"')).toContainText('refunds, returns');
  await expect(problem('overlaps what "support" writes')).toBeVisible();
  await editor.screenshot('org-checks');
});

test('a finding follows typing before it is saved, and a quick fix mends it', async () => {
  await editor.text.getByText('Read, Write').click();
  await editor.page.keyboard.press('End');
  await editor.page.keyboard.type(', Grepp');
  await expect(problem('no tool "Grepp"')).toBeVisible();
  await editor.quickFix('Change to "Grep"');
  await editor.page.keyboard.press('Enter');
  await expect(problem('no tool "Grepp"')).toBeHidden();
  await editor.page.keyboard.press('ControlOrMeta+s');
  await expect.poll(() => editor.read('.claude/agents/billing.md')).toContain('Write, Grep\n');
});

test('a quick fix turns a check off for the team', async () => {
  await editor.text.getByText('chargebacks').click();
  await editor.quickFix('Turn off routing-overlap');
  await editor.page.keyboard.press('ArrowDown');
  await editor.page.keyboard.press('Enter');
  await expect(problem('competes with')).toHaveCount(0);
  expect(JSON.parse(editor.read('.claude/desks.json')).lint).toEqual({
    off: ['routing-overlap'],
  });
  await editor.command('View: Toggle Panel Visibility');
});

test('Who Takes This? ranks as it is typed, and Enter sends the request', async () => {
  await editor.command('Desks: Who Takes This?');
  await expect(editor.quickInput).toContainText('estimate');
  await editor.type('design');
  await expect(editor.quickPicks().first()).toContainText('design');
  await editor.type('A parcel from our supplier is stuck at customs');
  await expect(editor.quickPicks().first()).toContainText(/shipping.*matches: parcels, customs/);
  await editor.screenshot('org-route');
  await editor.page.keyboard.press('Enter');
  await expect
    .poll(() => editor.json('exchanges'))
    .toMatchObject([
      {
        to: 'shipping',
        answer: 'Done.',
        question: 'A parcel from our supplier is stuck at customs',
      },
    ]);
});

test('the Team page shows who is asking whom, round trips and tools', async () => {
  let release = () => {};
  const held = new Promise<string>((resolve) => (release = () => resolve('Yes.')));
  script = (request) => {
    if (request.desk === 'legal') return held;
    const question = 'May we use this name?';
    return request.calls.length > 0 ? 'Yes.' : call('mcp__desks__ask', { to: 'legal', question });
  };
  await editor.command('Desks: Open Team Page');
  await editor.json('verify', 'chief', 'gate', '--rehearse');
  await editor.json('send', 'product-lead', 'Name the new product');
  const page = editor.webview();
  await expect(page.getByRole('button', { name: /product-lead.*asking legal/ })).toBeVisible();
  await expect(page.getByRole('region', { name: 'Who is asking whom' })).toContainText(
    'product-lead → legal',
  );
  await expect(page.getByRole('region', { name: 'Round trips' })).toContainText(
    'Proved (rehearsal)',
  );
  await expect(
    page.getByRole('row', { name: /intern/ }).getByLabel('Has every tool'),
  ).toBeVisible();
  await expect(page.getByLabel('Has Bash')).toHaveCount(2);

  await editor.resize(1280, 1400);
  for (const theme of ['light', 'high-contrast', 'dark'] as const) {
    await editor.theme(theme);
    await expect.poll(() => editor.accessibilityFaults()).toEqual([]);
    await editor.screenshot(theme === 'dark' ? 'org-team' : `org-team-${theme}`);
  }
  await editor.resize();
  release();
  await expect(page.getByText('No question is open right now.')).toBeVisible();
  await page.getByRole('row', { name: /platform/ }).click();
  await expect(editor.tab('Desk: platform')).toBeVisible();
});

test("a write into another desk's folder is refused, naming the owner", async () => {
  const file = `${editor.folder}/output/sourcing/prices.csv`;
  script = ({ calls }) => calls[0]?.text ?? call('Write', { file_path: file, content: '1' });
  expect((await editor.json('ask', 'content', 'Update the prices')).answer).toContain('sourcing');
  expect(() => editor.read(file)).toThrow('ENOENT');
});

test('New Desk warns of overlap before it writes', async () => {
  await editor.command('Desks: New Desk…');
  const form = editor.webview();
  await expect(form.getByRole('heading', { name: 'New Desk' })).toBeVisible();
  await form.getByLabel('Name').fill('courier');
  await form.getByLabel('Description').fill('parcels, couriers');
  await expect(form.getByText('"shipping" already takes: parcels')).toBeVisible();
  await form.getByRole('checkbox', { name: 'Use the web' }).click();
  await choose(form, 'Reports to', 'product-lead');
  await choose(form, 'Works in', 'app');
  await form.getByRole('button', { name: 'Create Desk' }).click();
  await expect(editor.dialog).toContainText('"shipping" already takes');
  await editor.dialog.getByRole('button', { name: 'Create Anyway' }).click();
  await expect(editor.tab('New Desk')).toBeHidden();
  expect(editor.read('app/.claude/agents/courier.md')).toContain(
    'tools: Read, Grep, Glob, WebSearch, WebFetch\n',
  );
});

test('Override Here copies a shared desk into a project, which the tree groups by origin', async () => {
  await editor.resize(1280, 1100);
  await editor.contextAction(editor.row('legal'), 'Override Here');
  await expect(editor.row('app/legal')).toBeVisible();
  await editor.command('Desks: Group by Origin');
  await expect(editor.row('app')).toBeVisible();
  await expect(editor.row('This folder')).toBeVisible();
  await editor.expand(editor.row('Team Setup'));
  await editor.screenshot('org-origin');
});

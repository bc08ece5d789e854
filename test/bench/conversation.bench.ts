import { execFileSync } from 'node:child_process';
import { agent } from '../support/folder';
import { fillConversation } from '../support/long-conversation';
import { Editor, expect } from '../ui/support/editor';
import installExtension from '../ui/support/setup';
import { median, type Row } from './measure';

const [messages, rounds] = [5000, 5];
const typed = 'The quick brown fox jumps over the lazy dog. '.repeat(3);
const longAnswer =
  'A line with **bold** words and `notes/plan.md`.\n\n```js\nconst n = 1;\n```\n\n'.repeat(400);

/** From the click until the messages are on the page, by the clocks of the window and the page. */
async function open(editor: Editor) {
  await editor.page.evaluate(
    "addEventListener('click', () => (self.clickedAt = Date.now()), true)",
  );
  await editor.row('chief').click();
  const shownAt = await editor
    .webview()
    .getByText(`Answer ${messages - 1}`)
    .evaluate(() => performance.timeOrigin + performance.getEntriesByName('shown')[0]!.startTime);
  const clickedAt = Number(await editor.page.evaluate('self.clickedAt'));
  await editor.command('View: Close All Editors');
  return shownAt - clickedAt;
}

/** Types while an answer streams. Tells how many keys were lost, and how long each waited to be drawn. */
async function typeWhileStreaming(editor: Editor) {
  const box = editor.webview().getByLabel('Message chief');
  await editor.json('send', 'chief', 'Go on');
  await editor.webview().locator('.item:last-child .code').first().waitFor({ timeout: 60_000 });
  await box.evaluate((element) => {
    const waits: number[] = [];
    Object.assign(element, { waits });
    element.addEventListener('keydown', ({ timeStamp }: { timeStamp: number }) =>
      setTimeout(() => waits.push(performance.now() - timeStamp)),
    );
  });
  await box.fill('');
  await box.pressSequentially(typed, { delay: 30, timeout: 120_000 });
  await expect(editor.row('chief'), 'The answer outlasts the typing').toContainText('working');
  const got = await box.inputValue();
  const waits = await box.evaluate((element) => (element as never as { waits: number[] }).waits);
  await box.press('Escape');
  await expect(editor.row('chief')).toContainText('idle', { timeout: 30_000 });
  return { lost: [...typed].filter((key, at) => got[at] !== key).length, wait: median(waits) };
}

/** A conversation of 5,000 messages in a real editor. */
export default async function conversation(): Promise<Row[]> {
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/package.ts'], { stdio: 'ignore' });
  const uninstall = await installExtension();
  const editor = new Editor({
    files: agent('chief'),
    script: () => ({ text: longAnswer, pauseMs: 30, pieces: 3000 }),
    before: (made) => fillConversation(made, 'chief', messages),
  });
  try {
    await editor.start();
    await editor.json('trust');
    await editor.openSideBar();
    const times = [];
    for (let round = 0; round <= rounds; round++) times.push(await open(editor));

    await editor.conversation('chief');
    const { lost, wait } = await typeWhileStreaming(editor);
    return [
      // The first page of a browser profile also installs VS Code's service worker.
      { what: 'Open 5,000 messages', value: median(times.slice(1)), unit: 'ms', atMost: 500 },
      { what: 'Keys lost while an answer streams', value: lost, unit: 'times', atMost: 0 },
      { what: 'A key waits', value: wait, unit: 'ms', atMost: 50 },
    ];
  } finally {
    await editor.stop();
    uninstall();
  }
}

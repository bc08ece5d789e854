import { execFileSync } from 'node:child_process';
import { agent } from '../support/folder';
import { generatedTickets } from '../support/queue';
import { Editor } from '../ui/support/editor';
import installExtension from '../ui/support/setup';
import { median, type Row } from './measure';

/** The board in a real editor, on 10,000 tickets. */
export default async function queueBoard(): Promise<Row[]> {
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/package.ts'], { stdio: 'ignore' });
  const uninstall = await installExtension();
  const editor = new Editor({ files: { ...agent('writer'), ...generatedTickets(10_000) } });
  try {
    await editor.start();
    await editor.openSideBar();
    await editor.row('Board').waitFor();
    const opening = [];
    for (let round = 0; round <= 5; round++) {
      if (round > 0) await editor.command('View: Close All Editors');
      opening.push(await open(editor));
    }
    // The first page of a browser profile also installs VS Code's service worker.
    opening.shift();
    const changes = [];
    for (let round = 0; round < 9; round++) changes.push(await change(editor, round));
    return [
      { what: 'Open the board, 10,000 tickets', value: median(opening), unit: 'ms', atMost: 1000 },
      { what: 'A changed file shows on it', value: median(changes), unit: 'ms', atMost: 100 },
      {
        what: 'A frame while it scrolls',
        value: median(await scroll(editor)),
        unit: 'ms',
        atMost: 17,
      },
    ];
  } finally {
    await editor.stop();
    uninstall();
  }
}

/** From the click until the cards are on the page, by the clocks of the window and the page. */
async function open(editor: Editor) {
  await editor.page.evaluate(
    "addEventListener('click', () => (self.clickedAt = Date.now()), true)",
  );
  await editor.command('Desks: Open Board');
  const shownAt = await editor
    .webview()
    .locator('.ticket')
    .first()
    .evaluate(() => performance.timeOrigin + performance.getEntriesByName('shown')[0]!.startTime);
  return shownAt - Number(await editor.page.evaluate('self.clickedAt'));
}

async function change(editor: Editor, round: number) {
  const title = `Changed ${round}`;
  const watch = await editor
    .webview()
    .locator('body')
    .evaluateHandle(
      (body, wanted) => ({
        seenAt: new Promise<number>((resolve) => {
          const observer = new MutationObserver(
            () => body.textContent.includes(wanted) && resolve(Date.now()),
          );
          observer.observe(body, { subtree: true, childList: true, characterData: true });
        }),
      }),
      title,
    );
  const writtenAt = Date.now();
  editor.write({
    'backlog/tasks/task-11 - Check-the-invoice.md': `---\ntitle: ${title}\npriority: urgent\n---\n`,
  });
  return (await watch.evaluate(({ seenAt }) => seenAt)) - writtenAt;
}

function scroll(editor: Editor) {
  return editor
    .webview()
    .locator('.scroller')
    .first()
    .evaluate(async (list) => {
      const frames = [];
      for (let last = performance.now(); frames.length < 120;) {
        list.scrollTop += 60;
        await new Promise(requestAnimationFrame);
        frames.push(performance.now() - last);
        last = performance.now();
      }
      return frames;
    });
}

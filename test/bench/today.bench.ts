import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { dayOf } from '../../src/base/day';
import { Log } from '../../src/base/log';
import { stateFolder } from '../../src/base/state';
import { deskFolder } from '../../src/core/desk/conversations';
import { entrySchema } from '../../src/core/desk/entry';
import { Ledger } from '../../src/core/spend/ledger';
import { defaultLimits } from '../../src/features/changes/limits';
import { Journal } from '../../src/features/changes/journal';
import { Runs } from '../../src/features/job/runs';
import { agent, writeFiles } from '../support/folder';
import { Editor } from '../ui/support/editor';
import installExtension from '../ui/support/setup';
import { median, type Row } from './measure';

const [ticketsADay, runsADay, rounds] = [15, 24, 7];
const dayMs = 86_400_000;

/** So many days of tickets with their goals, charges and changes, an hourly job and the chief's words. */
function fillHistory({ folder, env }: Editor, days: number) {
  const { DESKS_HOME } = process.env;
  process.env.DESKS_HOME = env.DESKS_HOME;
  const state = stateFolder(folder);
  const [ledger, runs, journal] = [
    new Ledger(folder),
    new Runs(folder),
    new Journal(folder, state),
  ];
  if (DESKS_HOME === undefined) delete process.env.DESKS_HOME;
  else process.env.DESKS_HOME = DESKS_HOME;
  const words = new Log(path.join(deskFolder(state, 'chief'), 'history.jsonl'), entrySchema);
  const start = Date.now() - days * dayMs;

  for (let n = 0; n < days * ticketsADay; n++) {
    const at = Math.round(start + (n * dayMs) / ticketsADay);
    const [id, goal] = [`t${n}`, n - (n % 5)];
    const isOpen = n === goal && n >= (days - 1) * ticketsADay;
    const stamp = new Date(at).toISOString();
    const fields = [
      `id: ${id}\ntitle: Ticket ${n}\nowner: writer\nby: chief\ncreated: ${stamp}`,
      isOpen ? 'status: open' : `status: done\nstarted: ${stamp}\nfinished: ${stamp}`,
      n === goal ? 'due: 2099-03-01' : `parent: t${goal}`,
      `outcome: ${'It is done. '.repeat(10)}`,
    ];
    writeFiles(folder, { [`queue/${id}.md`]: `---\n${fields.join('\n')}\n---\n` });
    const subject = `ticket:${id}`;
    ledger.add(dayOf(at), { desk: 'writer', subject, usd: 0.25, metered: true });
    words.append({ id, at, kind: 'text', text: 'All is well. '.repeat(80) });
    if (Date.now() - at < defaultLimits.historyDays * dayMs) {
      const after = { kind: 'file', hash: 'a'.repeat(64), size: 1, mode: 0o644 } as const;
      journal.add({ id, at, desk: 'writer', subject }, [{ path: `out/${id}.md`, at, after }]);
    }
  }
  for (let n = 0; n < days * runsADay; n++) {
    const at = Math.round(start + (n * dayMs) / runsADay);
    const run = { id: `r${n}`, job: 'watch', desk: 'writer', triggered: true, costUsd: 0.01 };
    runs.record({ ...run, state: 'done', startedAt: at, endedAt: at });
  }
}

/** From the click until a result is on the page, by the clocks of the window and the page. */
async function open(editor: Editor) {
  await editor.page.evaluate(
    "addEventListener('click', () => (self.clickedAt = Date.now()), true)",
  );
  await editor.command('Desks: Open Today');
  const { loadedAt, shownAt } = await editor
    .webview()
    .locator('.result')
    .first()
    .evaluate(() => ({
      loadedAt: performance.timeOrigin,
      shownAt: performance.timeOrigin + performance.getEntriesByName('shown')[0]!.startTime,
    }));
  const clickedAt = Number(await editor.page.evaluate('self.clickedAt'));
  await editor.command('View: Close All Editors');
  return { whole: shownAt - clickedAt, frame: loadedAt - clickedAt };
}

async function opening(days: number) {
  const editor = new Editor({
    files: { ...agent('chief'), ...agent('writer') },
    before: (made) => fillHistory(made, days),
  });
  try {
    await editor.start();
    await editor.openSideBar();
    await editor.row('Today').waitFor();
    const times = [];
    for (let round = 0; round <= rounds; round++) times.push(await open(editor));
    // The first page of a browser profile also installs VS Code's service worker.
    const later = times.slice(1);
    return {
      whole: median(later.map(({ whole }) => whole)),
      frame: median(later.map(({ frame }) => frame)),
    };
  } finally {
    await editor.stop();
  }
}

/** Today in a real editor. */
export default async function today(): Promise<Row[]> {
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/package.ts'], { stdio: 'ignore' });
  const uninstall = await installExtension();
  try {
    const [year, fresh] = [await opening(365), await opening(2)];
    return [
      { what: 'Open Today, a year of history', value: year.whole, unit: 'ms', atMost: 300 },
      { what: 'Of that, VS Code making the frame', value: year.frame, unit: 'ms' },
      {
        what: 'Open Today, against a new team',
        value: year.whole,
        unit: 'ms',
        peer: { name: 'Two days of history', value: fresh.whole },
        atMost: 1.25,
      },
    ];
  } finally {
    uninstall();
  }
}

import { readdirSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { packVsix } from '../../scripts/vsix';
import { addressStore } from '../../src/core/office/client/address';
import { OfficeClient } from '../../src/core/office/client/client';
import { desksTopic } from '../../src/core/desk/operations';
import { send } from '../../src/core/exchange/operations';
import { user } from '../../src/core/operation';
import { agent } from '../support/folder';
import { longHandoff } from '../support/handoffs';
import { latch, startModel } from '../support/office';
import { Editor } from '../ui/support/editor';
import installExtension from '../ui/support/setup';
import { median, type Row } from './measure';

const rounds = 5;
/** VS Code holds back a redraw that follows another within 200 ms. Each change is timed alone. */
const settleMs = 600;

const team = (from: number, to: number) =>
  Object.assign({}, ...Array.from({ length: to - from }, (_, at) => agent(`desk-${from + at}`)));

export default async function bench(): Promise<Row[]> {
  packVsix();
  const uninstall = await installExtension();
  let answer = latch();
  const model = await startModel(() => answer.opened.then(() => 'Done.'));
  const editor = new Editor({
    files: { ...agent('chief'), ...team(1, 20) },
    env: { ANTHROPIC_BASE_URL: model.url },
  });

  /** Gives the time at which the browser next has a row that starts with this text. */
  const timeOfRow = (label: string) =>
    editor.page.evaluate<number>(`new Promise((resolve) => {
      const sideBar = document.querySelector('.part.sidebar');
      const observer = new MutationObserver(() => {
        if (!sideBar.querySelector('[aria-label^="${label}"]')) return;
        observer.disconnect();
        resolve(Date.now());
      });
      observer.observe(sideBar, { subtree: true, childList: true, attributes: true });
    })`);

  /** From when the office tells its clients to when the row has changed. */
  async function stateToTree(office: OfficeClient) {
    let toldAt = 0;
    const watch = office.watch(desksTopic, (statuses) => {
      if (statuses.some(({ state }) => state === 'working')) toldAt ||= Date.now();
    });
    const times: number[] = [];
    for (let round = 0; round < rounds; round++) {
      [answer, toldAt] = [latch(), 0];
      const shown = timeOfRow('chief, working');
      await delay(settleMs);
      await office.call(send, { to: 'chief', text: 'Work.' });
      times.push((await shown) - toldAt);
      answer.open();
      await editor.row('chief').filter({ hasText: 'idle' }).waitFor();
    }
    watch.dispose();
    return median(times);
  }

  /** From a key going down to its letter being drawn. Each sentence ends in a pause, in which diagnostics run. */
  async function keyToLetter(file: string, text: string) {
    editor.write({ [file]: text });
    await editor.openFile(file);
    await editor.text.getByText('소싱').waitFor();
    if (file.startsWith('HANDOFF')) await editor.page.locator('.squiggly-warning').waitFor();
    await editor.page.evaluate(`{
      let downAt;
      const times = (window.keyTimes = []);
      addEventListener('keydown', (event) => (downAt = event.timeStamp), true);
      new MutationObserver(() => {
        if (downAt) times.push(performance.now() - downAt);
        downAt = undefined;
      }).observe(document.querySelector('.part.editor .view-lines'), { subtree: true, childList: true });
    }`);
    for (let round = 0; round < rounds; round++) {
      await editor.page.keyboard.type('call Kim ', { delay: 80 });
      await delay(settleMs);
    }
    return median(await editor.page.evaluate<number[]>('window.keyTimes'));
  }

  async function typing(lines: number): Promise<Row> {
    const { text } = longHandoff('ko', lines);
    const plain = await keyToLetter(`NOTES-${lines}.md`, text);
    return {
      what: `A typed letter is drawn, handoff of ${lines.toLocaleString('en')} lines`,
      value: await keyToLetter(`HANDOFF-${lines}.md`, text),
      unit: 'ms',
      peer: { name: 'The same text in another Markdown file', value: plain },
      atMost: 1.5,
    };
  }

  /** VS Code's own figure: loading the bundle and running `activate()`. */
  async function activation() {
    const times = [];
    for (let round = 0; round < 7; round++) {
      if (round > 0) await editor.reload();
      await editor.command('Developer: Show Running Extensions');
      const time = editor.page
        .locator('.monaco-list-row', { hasText: 'Desks' })
        .locator('.activation-time', { hasText: /\d+ms/ });
      times.push(Number(/(\d+)ms/.exec(await time.innerText())![1]));
      await editor.command('View: Close All Editors');
    }
    return median(times);
  }

  try {
    await editor.start();
    await editor.openSideBar();
    await editor.json('trust');
    await editor.json('start', 'chief');
    await editor.row('chief').filter({ hasText: 'idle' }).waitFor();
    const folders = path.join(editor.env.DESKS_HOME!, 'folders');
    const address = addressStore(path.join(folders, readdirSync(folders)[0]!)).read();
    const office = await OfficeClient.connect(address, user);

    const small = await stateToTree(office);
    editor.write(team(20, 200));
    await editor.row('desk-100').waitFor();
    const large = await stateToTree(office);
    office.close();
    return [
      {
        what: 'Load and activate the extension',
        value: await activation(),
        unit: 'ms',
        atMost: 50,
      },
      { what: 'A state change reaches the tree, 20 desks', value: small, unit: 'ms', atMost: 100 },
      { what: 'A state change reaches the tree, 200 desks', value: large, unit: 'ms', atMost: 100 },
      await typing(2000),
      await typing(20_000),
    ];
  } finally {
    await editor.stop();
    model.close();
    uninstall();
  }
}

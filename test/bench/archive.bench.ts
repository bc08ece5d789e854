import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { sealedEnvironment } from '../support/claude';
import { scratchFolder } from '../support/folder';
import { transcriptIn } from '../support/transcript';
import { race, type Row } from './measure';

const words = (
  'the order invoice supplier margin shipping Customer refund launch price draft review stock ' +
  '발주 견적 입금 배송 고객 환불 재고 확인했습니다 見積もり 請求書 在庫 発送 確認しました'
).split(' ');

/** What users write today: a script that parses every transcript. It finds only those that remain. */
const scan = `
  const fs = require('fs'), [folder, wanted] = process.argv.slice(1);
  for (const name of fs.readdirSync(folder))
    for (const line of fs.readFileSync(folder + '/' + name, 'utf8').split('\\n'))
      if (line && JSON.stringify(JSON.parse(line).message.content).toLowerCase().includes(wanted)) console.log(name);`;

const peakMemory =
  '--import=data:text/javascript,process.on("exit",()=>console.log("\\n"+process.resourceUsage().maxRSS))';

export default async function (): Promise<Row[]> {
  using scratch = scratchFolder();
  const folder = path.join(scratch.path, 'shop');
  mkdirSync(folder);
  const env = sealedEnvironment(path.join(scratch.path, 'home'));
  const node = (...args: string[]) =>
    execFileSync(process.execPath, args, { cwd: folder, env, encoding: 'utf8' });
  const cli = path.resolve('dist/cli.js');

  // The worst case: all of it is talk. Most of a real transcript is bookkeeping, which is not indexed.
  let seed = 1;
  const random = (below: number) => (seed = (seed * 48271) % 2147483647) % below;
  const sentence = () =>
    Array.from({ length: 20 + random(400) }, () => words[random(words.length)]).join(' ');
  const sessions = Array.from({ length: 100 }, () => transcriptIn(env.CLAUDE_CONFIG_DIR, folder));
  for (const { file, line } of sessions) {
    do appendFileSync(file, Array.from({ length: 20 }, () => line('user', sentence())).join(''));
    while (statSync(file).size < 2e6);
  }
  sessions[0]!.say('user', 'Never order from Vendor Quux');

  const [first] = await race(1, () => node(cli, 'archive'));
  const [rare, common, scanned, kept] = await race(
    3,
    () => node(cli, 'search', 'vendor quux'),
    () => node(cli, 'search', '입금 order'),
    () => node('-e', scan, path.dirname(sessions[0]!.file), 'vendor quux'),
    () => (sessions[1]!.say('user', sentence()), node(cli, 'archive')),
  );
  const output = node(peakMemory, cli, 'search', 'vendor quux');
  if (!output.includes('Vendor Quux')) throw new Error('The search missed.');
  const memory = Number(output.trim().split('\n').at(-1)) / 1024;
  const peer = { name: 'a script that parses the transcripts', value: scanned! };
  return [
    {
      what: 'Search 200 MB of transcripts for rare words',
      value: rare!,
      unit: 'ms',
      peer,
      atMost: 0.5,
    },
    { what: 'Search 200 MB for common words', value: common!, unit: 'ms', atMost: 1000 },
    { what: 'Memory of that search', value: memory, unit: 'MB', atMost: 150 },
    { what: 'Archive 200 MB for the first time', value: first!, unit: 'ms' },
    { what: 'Keep up with one new message', value: kept!, unit: 'ms' },
  ];
}

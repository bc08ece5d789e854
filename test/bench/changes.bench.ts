import { spawnSync } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import path from 'node:path';
import { Tracker } from '../../src/features/changes/tracker';
import { newChangeId } from '../../src/features/changes/undo';
import { scratchFolder, writeFiles } from '../support/folder';
import { race, type Row } from './measure';

export default async function (): Promise<Row[]> {
  const [small, large] = [await measure(10_000), await measure(100_000)];
  const index = 'a private git index';
  return [
    {
      what: 'Added to a command by its change, 10,000 files',
      value: small.command,
      unit: 'ms',
      atMost: 100,
    },
    {
      what: 'The same, 100,000 files',
      value: large.command,
      unit: 'ms',
      peer: { name: 'ten times 10,000', value: small.command * 10 },
      atMost: 1,
    },
    {
      what: 'One look at the folder, 10,000 files',
      value: small.look,
      unit: 'ms',
      peer: { name: index, value: small.git },
    },
    { what: 'Added to a file tool, 10,000 files', value: small.write, unit: 'ms' },
    { what: 'The first copy, 10,000 files', value: small.first, unit: 'ms' },
    { what: 'The first copy, 100,000 files', value: large.first, unit: 'ms' },
  ];
}

/** Files of 1 KB, all different, 50 to a folder. A command counts with both looks, before and after. */
async function measure(count: number) {
  using scratch = scratchFolder();
  const [folder, state] = [path.join(scratch.path, 'team'), path.join(scratch.path, 'state')];
  for (let at = 0; at < count; at++) {
    const name = `area-${Math.floor(at / 1000)}/part-${Math.floor(at / 50)}/${at}.md`;
    writeFiles(folder, { [name]: `${at}\n`.padEnd(1024, '.') });
  }
  const file = path.join(folder, 'area-0/part-0/0.md');
  const tracker = new Tracker(folder, state);
  const change = { id: newChangeId(), at: Date.now(), desk: 'sales' };
  const call = async (isExact: boolean) => {
    const activity = await tracker.begin({ change, roots: [folder], paths: [file], isExact });
    appendFileSync(file, 'More\n');
    await tracker.end(activity);
  };
  const env = {
    PATH: process.env.PATH,
    GIT_DIR: path.join(scratch.path, 'git'),
    GIT_WORK_TREE: folder,
  };
  const git = (...args: string[]) =>
    count <= 10_000 && spawnSync('git', args, { cwd: folder, env });

  const [first] = await race(1, () => tracker.look(folder));
  git('init', '-q');
  git('add', '-A');
  const [command, write, look, indexed] = await race(
    count > 10_000 ? 5 : 21,
    () => call(false),
    () => call(true),
    () => tracker.look(folder),
    () => git('add', '-A'),
  );
  return { first: first!, command: command!, write: write!, look: look!, git: indexed! };
}
